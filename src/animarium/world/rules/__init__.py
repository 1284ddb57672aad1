"""This package holds the rules that any world or body can have."""
