"""This package draws a scene in one browser."""
