"""The human feels how hard his guide pulls."""

from animarium.core.signals import Signals
from animarium.creatures.human.rules import GuideSettings, Guiding
from animarium.world.parts import Sensor

READINGS = tuple(f"{kind}/{axis}" for kind in ("force", "torque") for axis in "xyz")


class Guide(Sensor[GuideSettings]):
    """This sense reads the guide's force and torque on the pelvis, in the map."""

    caption = "Forces are in N and torques in N m, in the map, with z up."
    Settings = GuideSettings
    Rule = Guiding

    def read(self) -> Signals:
        wrench = self.world.bullet.bodies[self.body.name].wrench
        return Signals.trusted(READINGS, tuple(wrench) or (0.0,) * len(READINGS))
