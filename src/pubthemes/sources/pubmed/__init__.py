"""The PubMed client: the only code in pubthemes that uses the network."""
