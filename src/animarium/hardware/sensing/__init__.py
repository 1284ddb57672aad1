"""This package turns a physical robot's readings into the signals that its brain expects."""
