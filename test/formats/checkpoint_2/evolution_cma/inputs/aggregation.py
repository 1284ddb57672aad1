"""A swarm is scored by how close together it ends."""

import math


def togetherness(life: dict) -> float:
    """Return minus the mean distance, in metres, from this member to the others at the end."""
    places = [member["pose"][:2] for member in life["group"]]
    return -sum(math.dist(life["pose"][:2], place) for place in places) / max(len(places) - 1, 1)
