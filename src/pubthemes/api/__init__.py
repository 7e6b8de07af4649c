"""The public functions and the `Analysis`. The package itself exports their names."""
