"""This package wires a scenario into a loop, steps it, and writes run folders."""
