"""Small fields of cells."""

import yaml

from animarium.creatures.cells.field import CellField
from animarium.creatures.cells.settings import CellSettings


def book(**document):
    return {"name": "book.yaml", "text": yaml.safe_dump(document, sort_keys=False)}


def field_of(*founders, side=8.0, seed=0, **settings):
    settings = {"founders": founders, "population": None, "max_cells": 1000} | settings
    return CellField(CellSettings.model_validate(settings), (side, side), seed)


def quiet_field(*founders, **settings):
    """Flat, dark and without mutation. Its cells are slow to starve."""
    calm = {"dark": True, "relief": 0, "a": 2, "mutation": {"alpha": 0, "beta": 0}}
    return field_of(*founders, **(calm | settings))
