"""These sensors give a nose and drives to a physical robot, which smells its camera's colours."""

import math

import numpy as np

from animarium.core.seeds import stream
from animarium.core.signals import Signals
from animarium.creatures.smell.drives import Needs, mouthful, pass_time
from animarium.creatures.smell.odours import Floats, odour, variation
from animarium.creatures.smell.settings import (
    DRIVES,
    GRADIENT_STEPS,
    DriveSettings,
    NoseSettings,
    drive_names,
    nose_names,
)
from animarium.robot.onboard import Onboard, Sighting


def _odour(nose: NoseSettings, seen: Sighting) -> Floats:
    """Return the odour of a sighting, taking the circle of hues as the colour gradient."""
    step = round(seen.hue_degrees / 360 * GRADIENT_STEPS)
    return odour(nose, seen.kind, stream(seen.number, "odour"), step)


class OnboardNose(Onboard[NoseSettings]):
    needs = "camera"

    def sought(self) -> dict[str, float]:
        return {kind: 360 * s.colour / GRADIENT_STEPS for kind, s in self.settings.known.items()}

    def smelt(self) -> list[Sighting]:
        """Return the sightings that the nose can smell, with the strongest first."""
        nose, known = self.settings, self.settings.known
        within = [
            seen
            for seen in self.around.sightings
            if seen.kind in known and abs(seen.place) <= nose.range + known[seen.kind].range
        ]
        within.sort(key=lambda seen: abs(seen.place) / known[seen.kind].intensity)
        return within[: nose.capacity]

    def read(self) -> Signals:
        nose = self.settings
        readings = np.zeros((nose.capacity, 3 + nose.length))
        readings[:, 0] = math.inf
        for row, seen in enumerate(self.smelt()):
            readings[row] = (*seen.polar, nose.known[seen.kind].intensity, *_odour(nose, seen))
        return Signals(nose_names(nose.capacity, nose.length), readings.ravel().tolist())


class OnboardDrives(Onboard[DriveSettings]):
    def prepare(self) -> None:
        self._needs, self._eating = Needs.of(self.settings, self.anatomy.robot.radius), False
        self._levels = np.array([self.settings.energy, 1, 1, 1], float)
        self._met: Sighting | None = None

    @property
    def _nose(self) -> OnboardNose:
        nose = self.around.sensors["nose"]
        assert isinstance(nose, OnboardNose)
        return nose

    def interact(self) -> None:
        settings, around, known = self.settings, self.around, self._nose.settings.known
        smelt, eaten = self._nose.smelt(), 0.0
        creatures = [seen for seen in smelt if not known[seen.kind].edible]
        met = [seen for seen in creatures if abs(seen.place) <= settings.encounter]
        # The controller stops at its own reach, which may be short of the profile's.
        food = [
            s
            for s in smelt
            if known[s.kind].edible and (s.at_mouth or abs(s.place) <= settings.reach)
        ]
        if food and around.actions.get("eat"):
            if not self._eating:
                around.count_meal(food[0].kind)
            eaten, met = around.take(food[0], mouthful(self._needs, self._levels)), food[:1]
        self._eating, self._met = eaten > 0, met[self.random.integers(len(met))] if met else None
        own, other = (
            min(
                (abs(s.place) for s in creatures if (s.kind == settings.species) == kin),
                default=math.inf,
            )
            for kin in (True, False)
        )
        pass_time(self._needs, self._levels, own, other, float(eaten))

    def read(self) -> Signals:
        nose, met = self._nose.settings, self._met
        experience = [0.0] * (len(DRIVES) + nose.length)
        if met:
            experience = [*variation(nose, met.kind, self.settings.species), *_odour(nose, met)]
        return Signals(drive_names(nose.length), (*self._levels, *experience))
