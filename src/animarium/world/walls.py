"""An arena's walls are four boxes."""

from animarium.scenario.world import Obstacle, WorldSettings

THICKNESS = 0.1


def walls(settings: WorldSettings) -> list[Obstacle]:
    """Return the boxes whose inner faces bound the arena. A wrapping arena has none."""
    if settings.boundary == "wrap":
        return []
    length, width = settings.size
    end, side = (length + THICKNESS) / 2, (width + THICKNESS) / 2
    shades = iter(settings.wall_shades)
    return [
        Obstacle.model_construct(at=at, size=(*size, settings.wall_height), shade=next(shades))
        for sign in (1, -1)
        for at, size in (
            ((sign * end, 0.0), (THICKNESS, width + 2 * THICKNESS)),
            ((0.0, sign * side), (length, THICKNESS)),
        )
    ]
