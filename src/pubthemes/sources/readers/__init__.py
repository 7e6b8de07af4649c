"""One reader per family of formats. Each turns content into raw records."""
