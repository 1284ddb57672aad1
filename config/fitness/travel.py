"""A body is scored by how far it gets."""


def eastward(life: dict) -> float:
    """Return its final x in metres."""
    return life["pose"][0]
