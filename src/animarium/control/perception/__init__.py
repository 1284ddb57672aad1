"""This package holds the perception stages that any creature can use."""
