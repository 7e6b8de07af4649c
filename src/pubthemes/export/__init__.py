"""An analysis as tables, reference files and figures."""
