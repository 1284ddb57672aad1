"""This package describes what there is to see, and draws plots and films of it."""
