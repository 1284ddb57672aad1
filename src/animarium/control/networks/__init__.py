"""These controllers are neural networks, whose weights are one vector that can evolve."""
