"""This package holds the sensors that any body can carry."""
