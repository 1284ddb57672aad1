"""This package decides when each stage fires, and which samples it reads."""
