"""More papers than one search for themes can hold, on this machine or on a Dask cluster."""
