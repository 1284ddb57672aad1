"""This package starts the worlds that a lab owns."""
