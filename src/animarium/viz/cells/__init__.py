"""Opening, plotting and filming fields of cells, which have no agents to draw."""
