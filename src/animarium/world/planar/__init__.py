"""This package moves wheeled discs in a plane, in compiled code."""
