"""This package turns a scene into solids and cameras, for the lab and for films."""
