"""This package holds what every layer shares: signals, stages, errors and storage."""
