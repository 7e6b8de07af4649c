"""From the words of a paper to a sparse matrix of terms."""
