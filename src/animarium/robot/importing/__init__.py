"""This package turns a maker's description into one URDF that simulates with no other file."""
