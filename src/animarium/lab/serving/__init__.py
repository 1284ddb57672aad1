"""This package lets browsers in, and gives each a page."""
