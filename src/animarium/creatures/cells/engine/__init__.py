"""This package holds the compiled functions that step a field of cells."""
