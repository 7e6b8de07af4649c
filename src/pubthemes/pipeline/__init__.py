"""From papers to an analysis: annotate, fit, describe, place and map."""
