"""A creature is scored by what it chooses to eat."""


def good_less_bad(life: dict) -> float:
    """Return its meals that did it good, less those that did it harm."""
    return life["ate"].get("fruit", 0) - life["ate"].get("poison", 0)


def large_less_small(life: dict) -> float:
    """Return its large rewards less 0.6 of its small ones, so that any trial is worth ending."""
    return max(life["ate"]["large"] - 0.6 * life["ate"]["small"], 0)
