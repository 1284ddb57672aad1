"""This package draws the figures of `animarium plot`."""
