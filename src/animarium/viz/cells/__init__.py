"""This package opens, plots and films fields of cells, which have no agents to draw."""
