"""This package draws the films of `animarium render`."""
