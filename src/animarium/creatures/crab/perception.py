"""Roger's perception turns his retinas, touch and grip into feature maps."""

from collections.abc import Mapping
from statistics import median
from typing import ClassVar

import numpy as np
from pydantic import Field

from animarium.control.perception.state import Perception, PerceptualBuffer, SensoryBuffer
from animarium.core.compiled.vectors import Floats
from animarium.core.signals import Image, Signals
from animarium.core.stage import BEHAVIOUR, Anatomy, PartSettings, Ports, Topics
from animarium.core.state import State, restore_array
from animarium.creatures.crab import features, figure
from animarium.creatures.crab.description import Reading, View, describe
from animarium.creatures.crab.kinematics import SIDES, Eye, horopter, measure
from animarium.creatures.crab.optics import PIXELS, angle_of

FRAMES_PER_WALL_UPDATE = 20
UNSEEN = -1.0
_EDGES = angle_of(np.arange(PIXELS + 1)).tolist()


class CrabPerceptionSettings(PartSettings):
    contrast: float = Field(default=0.02, gt=0, le=0.5)
    """A figure differs from every wall by this much. Make it five times the retinas' noise."""


class CrabPerception(Perception[CrabPerceptionSettings]):
    Settings = CrabPerceptionSettings
    senses: ClassVar[Topics] = {
        "sensors/left_eye": Image,
        "sensors/right_eye": Image,
        "sensors/touch": Signals,
        "sensors/grip": Signals,
    }
    feedback = ("actions", "servo_state")

    def __init__(
        self, settings: CrabPerceptionSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self._head, _ = measure(anatomy.robot)
        self._previous = np.zeros((2, PIXELS))
        self._panorama = np.full(figure.CELLS, UNSEEN)
        self._shades, self._frames = np.zeros(0), 0

    @classmethod
    def ports(cls, settings: CrabPerceptionSettings, anatomy: Anatomy) -> Ports:
        measure(anatomy.robot)
        return super().ports(settings, anatomy)

    def abstract(self, senses: SensoryBuffer, function: Mapping[str, float]) -> PerceptualBuffer:
        joints, touch, grip = (senses[t] for t in ("joint_states", "sensors/touch", "sensors/grip"))
        eyes = self._head.eyes(dict(zip(joints.names, joints.position, strict=True)))
        retinas = np.array([senses[f"sensors/{side}_eye"].pixels[0] for side in SIDES]) / 255
        self._learn_walls(retinas[0], eyes[0])
        buffer = {"walls": self._shades}
        for side, eye, retina, previous in zip(SIDES, eyes, retinas, self._previous, strict=True):
            maps = self._retinal_maps(eye, retina, previous if self._frames else retina)
            maps["touch"] = np.array(
                [touch[f"{side}_{part}"] for part in ("upper_arm", "forearm", "hand")]
            )
            maps["grip"] = np.array([grip[f"{side}_hand"]])
            buffer |= {f"{side}/{name}": values for name, values in maps.items()}
        buffer["disparity"] = features.disparity(*(buffer[f"{side}/intensity"] for side in SIDES))
        # The right eye's ray to whatever is on the left one's axis.
        foveal = buffer["disparity"][-1, features.WIDTH // 2 - 1 : features.WIDTH // 2 + 1].mean()
        ray = Eye(eyes[1].at, eyes[1].gaze + float(angle_of(PIXELS / 2 - foveal)))
        if point := horopter(eyes[0], ray) or horopter(*eyes):
            buffer["stereo"] = np.array([point.real, point.imag])
            if function.get(BEHAVIOUR + "identify"):
                buffer["description"] = np.array(self._describe(eyes, retinas, point))
        self._previous, self._frames = retinas, self._frames + 1
        return buffer

    def _learn_walls(self, retina: Floats, eye: Eye) -> None:
        figure.paint(self._panorama, retina, eye.gaze)
        due = not (len(self._shades) and self._frames % FRAMES_PER_WALL_UPDATE)
        if due and UNSEEN not in self._panorama:
            self._shades = figure.wall_shades(self._panorama, self.settings.contrast)

    def _figures(self, retina: Floats) -> list[list[int]]:
        if not len(self._shades):
            return []
        return list(figure.figures(retina, self._shades, self.settings.contrast).tolist())

    def _retinal_maps(self, eye: Eye, retina: Floats, previous: Floats) -> dict[str, Floats]:
        intensity, motion = features.pyramid(retina), features.pyramid(retina - previous)
        figures = [
            (eye.gaze + _EDGES[end], eye.gaze + _EDGES[first], median(retina[first:end].tolist()))
            for first, end in self._figures(retina)
        ]
        return {
            "intensity": intensity,
            "motion": motion,
            "gaussian": features.blurred(intensity),
            "motion_gradient": features.gradient(motion),
            "figures": np.array(figures),
        }

    def _describe(self, eyes: tuple[Eye, Eye], retinas: Floats, near: complex) -> list[Reading]:
        views = [
            View.around(eye, retina, self._shades, first, end, self.settings.contrast / 5)
            for eye, retina in zip(eyes, retinas, strict=True)
            for first, end in self._figures(retina)
            if first <= PIXELS / 2 <= end
        ]
        # Disparity is unreliable within a wide, even figure; the axes through its middle are not.
        near = horopter(*eyes) or near
        return describe(views, near) if len(views) == len(eyes) else []

    def save(self) -> State:
        return {
            "previous": self._previous.copy(),
            "panorama": self._panorama.copy(),
            "shades": self._shades,
            "frames": self._frames,
        }

    def restore(self, state: State) -> None:
        restore_array(self._previous, state["previous"])
        restore_array(self._panorama, state["panorama"])
        self._shades, self._frames = np.array(state["shades"], float), int(state["frames"])
