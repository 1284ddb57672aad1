"""A creature is scored by what it chooses to eat."""


def good_less_bad(life: dict) -> float:
    """Return its meals that did it good, less those that did it harm."""
    return life["ate"].get("fruit", 0) - life["ate"].get("poison", 0)
