"""The cells of Utimula, "Artificial Life using a Book and Bookmarker"."""

from animarium.core.registry import register

register("world", "cells", f"{__name__}.world:CellWorld")
register("world_settings", "cells", f"{__name__}.settings:CellSettings")
