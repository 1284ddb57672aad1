"""The predator is scored by the time that its prey loses, and the prey by the time it lives."""

SECONDS = 30
"""This is the scenario's `evolution.lifetime`."""


def escape(life: dict) -> float:
    return life["lifespan"] / SECONDS


def hunt(life: dict) -> float:
    """Return the share of its time that the prey lost. Staying near it counts a little too."""
    return 1 - escape(life["agents"]["prey"]) + 0.1 / (1 + life["rules"]["catch"]["mean_gap"])
