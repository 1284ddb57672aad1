"""This package holds the servos, which turn a controller's wishes into joint commands."""
