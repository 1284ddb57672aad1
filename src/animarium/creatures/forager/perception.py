"""The forager's percept holds the paper's senses, what the reflex needs, and any other senses."""

from collections.abc import Mapping

from animarium.control.perception.scaled import ScaledPerception
from animarium.control.reflex import OBSTACLE_NAMES, nearest_obstacles
from animarium.core.compiled import compiled
from animarium.core.kernels.base import Array, Indices
from animarium.core.signals import Scan, Signals
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics
from animarium.creatures.forager.settings import EXHAUSTION, EyeSettings

OWN_SENSORS: Topics = {"eye": Signals, "energy": Signals, "proximity": Scan}
RING = "sensors/proximity"


def sense_names(anatomy: Anatomy) -> tuple[str, ...]:
    """Return the senses of the paper's afferent neurons, in order, as far as an agent has them."""
    eye = anatomy.sensors.get("eye")
    if not isinstance(eye, EyeSettings | None):
        raise ValueError("its sensor named `eye` must be of type `eye`")
    return (*(eye.readings if eye else ()), *[EXHAUSTION] * ("energy" in anatomy.sensors))


def _own_topics(anatomy: Anatomy) -> Topics:
    """Return the topics of the forager's own sensors. Only the reflex's is needed."""
    fitted = {*anatomy.sensors, "proximity"}
    return {f"sensors/{name}": kind for name, kind in OWN_SENSORS.items() if name in fitted}


def added_sensors(anatomy: Anatomy) -> list[str]:
    """Return the names of the sensors that an agent has besides the forager's own."""
    return [name for name in anatomy.sensors if name not in OWN_SENSORS]


@compiled
def _find_obstacles(
    scans: Array, due: Indices, rays: Array, radius: float, at: int, out: Array
) -> None:
    for row in due[1 : due[0]]:
        for index, value in enumerate(nearest_obstacles(scans[row], rays, radius)):
            out[row, at + index] = value


class ForagerPerception(ScaledPerception):
    @classmethod
    def ports(cls, settings: PartSettings, anatomy: Anatomy) -> Ports:
        sense_names(anatomy)
        added = {t: anatomy.senses[t] for t in (f"sensors/{n}" for n in added_sensors(anatomy))}
        return Ports({**_own_topics(anatomy), **added}, {"percept": Signals})

    def prepare(self) -> None:
        added = {f"sensors/{name}": f"{name}/" for name in added_sensors(self.anatomy)}
        self.lay_out(dict.fromkeys(_own_topics(self.anatomy), "") | added, {RING: OBSTACLE_NAMES})
        ring = self.forms[RING].blank
        assert isinstance(ring, Scan)
        at = self.names["percept"].index(OBSTACLE_NAMES[0])
        self._ring = ring.directions.copy(), self.anatomy.robot.radius, at

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        self.invoke(_find_obstacles, inputs[RING], self.due, *self._ring, self.percept)
        return super().kernel(time, inputs)
