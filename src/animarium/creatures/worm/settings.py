"""These are the worm's settings. Their default lengths suit segments of 0.1 m."""

from pydantic import Field

from animarium.core.settings import Length, Name
from animarium.core.stage import PartSettings


class WormSettings(PartSettings):
    rate: int = Field(default=30, ge=10, le=10_000, frozen=True)
    effectors: tuple[Name, ...] = Field(default=("head", "tail"), min_length=2, frozen=True)
    """The effectors are spherical links, listed in the order in which they step."""
    goal: Length = Field(default=1.5, description="Metres to go from where it was born")
    step: float = Field(default=0.25, ge=0.03, le=10, description="Longest step, in metres")
    lift: Length = Field(default=0.04, description="Metres by which a step clears the ground")
    gap: Length = Field(default=0.11, description="Metres between an effector and the one in front")
    clearance: Length = Field(default=0.03, description="Metres between its spine and the ground")
    speed: float = Field(
        default=0.3, ge=0.01, le=3, description="Speed of a step, in metres per second"
    )
