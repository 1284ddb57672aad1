"""This package holds the panels that each browser has beside its view."""
