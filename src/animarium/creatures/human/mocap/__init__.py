"""This package reads captured motion, and fits it to the humanoid."""
