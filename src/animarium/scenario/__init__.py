"""This package defines the schema of a scenario, and reads, overrides and writes its files."""
