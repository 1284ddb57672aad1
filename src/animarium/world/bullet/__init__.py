"""This package holds everything that calls PyBullet."""
