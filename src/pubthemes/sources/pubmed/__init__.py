"""The PubMed client: searches and records from NCBI's E-utilities, with a cache."""
