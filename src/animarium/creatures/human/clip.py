"""Motion clips for the humanoid are edited here, by the operations of the paper's section 7.1."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.core.documents import read_text
from animarium.core.errors import AnimariumWarning, InputError, unknown
from animarium.core.storage import write_atomically
from animarium.creatures.human.build import JOINTS, Build, build_of
from animarium.creatures.human.curves import (
    FRAME_RATE,
    PELVIS,
    PITCH,
    UPPER,
    YAW,
    Curves,
    Z,
    moved,
    place_of,
    smoothstep,
)
from animarium.creatures.human.cycle import Cycle
from animarium.creatures.human.mocap.cleanup import Contacts, cleaned
from animarium.creatures.human.mocap.humanoid_bvh import write_bvh
from animarium.creatures.human.mocap.loading import load_motion, low_passed
from animarium.creatures.human.strides import best_stride
from animarium.scenario.body_file import BodyFile

BUILT_IN = ("walk", "run")
WARPABLE = {"pelvis_height": Z, "pelvis_pitch": PITCH, **UPPER}


@dataclass(frozen=True, eq=False)
class Clip:
    """A clip is a cleaned motion. Each operation returns a new clip, and times are in seconds."""

    _curves: Curves
    _contacts: Contacts
    _build: Build
    _flaws: tuple[str, ...] = ()

    @classmethod
    def load(cls, source: str | Path, skeleton: Mapping[str, str] | None = None) -> "Clip":
        """Load `walk`, `run` or a BVH file, retargeted to the shipped humanoid and cleaned."""
        text = None if source in BUILT_IN else read_text(Path(source))
        build = build_of(BodyFile.model_validate("humanoid").robot)
        clip = load_clip(str(source), text, tuple((skeleton or {}).items()), build)
        warn_of_flaws(clip)
        return clip

    def save(self, path: str | Path) -> None:
        """Write the clip as a BVH file, which `load` and the human's `clips` setting accept."""
        write_atomically(Path(path), write_bvh(self._curves, self._build))

    @property
    def times(self) -> Floats:
        return np.arange(len(self._curves)) / FRAME_RATE

    @property
    def contacts(self) -> Contacts:
        """Return, for each frame, whether the left and the right foot are on the ground."""
        return self._contacts.copy()

    def joint_angles(self) -> dict[str, Floats]:
        return dict(
            zip(JOINTS, np.transpose([self._build.angles(p) for p in self._curves]), strict=True)
        )

    def pelvis(self) -> Floats:
        """Return the pelvis's x, y, z and yaw, with a row for each frame."""
        return self._curves[:, [0, 1, Z, YAW]]

    def _cleaned(self, curves: Curves, contacts: Contacts) -> "Clip":
        return replace(self, _curves=cleaned(curves, contacts, self._build), _contacts=contacts)

    def filtered(self, hertz: float) -> "Clip":
        """Return the clip low-pass filtered at `hertz`, with no delay."""
        if not 0 < hertz < FRAME_RATE / 2:
            raise InputError(f"hertz: found {hertz}; should be between 0 and {FRAME_RATE // 2}")
        return self._cleaned(low_passed(self._curves, hertz), self._contacts)

    def sped(self, factor: float) -> "Clip":
        """Return the clip at `factor` times its speed: slow motion below 1, and fast above."""
        if not 0.01 <= factor <= len(self._curves) / 4:
            raise InputError(
                f"factor: found {factor}; should be 0.01 or more, and leave four frames"
            )
        frames = np.arange(len(self._curves))
        wanted = np.arange(0, frames[-1], factor)
        curves = np.transpose([np.interp(wanted, frames, curve) for curve in self._curves.T])
        return self._cleaned(curves, self._contacts[np.rint(wanted).astype(int)])

    def warped(
        self, offsets: Mapping[str, float], start: float, end: float, easing: float = 0.5
    ) -> "Clip":
        """Return the clip with offsets from `start` to `end`, eased in before and out after."""
        for name in offsets.keys() - WARPABLE.keys():
            raise InputError(unknown("curve", name, WARPABLE))
        outside = np.maximum(start - self.times, self.times - end)
        curves, weights = self._curves.copy(), smoothstep(1 - outside / max(easing, 1e-9))
        for name, offset in offsets.items():
            curves[:, WARPABLE[name]] += offset * weights
        return self._cleaned(curves, self._contacts)

    def then(self, other: "Clip", transition: float = 0.4) -> "Clip":
        """Return this clip and then `other`, from its early frame most like this one's end."""
        last, choices = (
            self._curves[-1],
            min(len(other._curves) - 2, 2 * FRAME_RATE, len(other._curves) // 2),
        )
        unlike = [
            np.linalg.norm(
                _aligned(other._curves[i : i + 2], last) - [last, 2 * last - self._curves[-2]]
            )
            + np.count_nonzero(other._contacts[i] != self._contacts[-1])
            for i in range(choices)
        ]
        entry = int(np.argmin(unlike))
        return self._joined(other._curves[entry:], other._contacts[entry:], transition)

    def _joined(self, curves: Curves, contacts: Contacts, transition: float) -> "Clip":
        """Append curves that start on this clip's last frame, fading any gap in pose and speed."""
        before, last = self._curves[-2:]
        curves, frames = _aligned(curves, last), np.arange(len(curves))[:, None]
        gap, speed_gap = last - curves[0], (last - before) - (curves[1] - curves[0])
        part = np.minimum(frames / max(transition * FRAME_RATE, 1), 1)
        curves += gap * smoothstep(1 - part) + speed_gap * frames * (1 - part) ** 2
        return self._cleaned(
            np.vstack([self._curves, curves[1:]]), np.vstack([self._contacts, contacts[1:]])
        )

    def stretched(self, factor: float) -> "Clip":
        """Return the clip about `factor` times as long, by repeating or cutting whole strides."""
        if not 0 < factor <= 1000:
            raise InputError(f"factor: found {factor}; should be above 0, and up to 1000")
        first, last = best_stride(self._curves, self._contacts)
        laps = 1 + round((factor - 1) * len(self._curves) / (last - first))
        # A join needs two frames before it, so a stride that opens the clip is always kept.
        kept, laps = (first, laps) if first else (last, max(laps - 1, 0))
        clip = replace(self, _curves=self._curves[: kept + 1], _contacts=self._contacts[: kept + 1])
        for _ in range(laps):
            clip = clip._joined(
                self._curves[first : last + 1], self._contacts[first : last + 1], 0.3
            )
        rest = last + max(-laps, 0) * (last - first)
        if rest < len(self._curves) - 1:
            clip = clip._joined(self._curves[rest:], self._contacts[rest:], 0.3)
        return clip


def _aligned(curves: Curves, pose: Curves) -> Curves:
    """Return the curves moved so that the pelvis starts at the place and heading of `pose`."""
    turned = moved(curves, pose[YAW] - curves[0, YAW], 0)
    return moved(turned, 0, complex(place_of(pose, PELVIS) - place_of(turned[0], PELVIS)))


@lru_cache(maxsize=32)
def load_clip(
    name: str, text: str | None, skeleton: tuple[tuple[str, str], ...], build: Build
) -> Clip:
    """Return a cleaned clip from the text of a BVH file, or the built-in clip if `text` is None."""
    curves, contacts, flaws = load_motion(name, text, dict(skeleton), build)
    return Clip(curves, contacts, build, flaws)


def warn_of_flaws(clip: Clip) -> None:
    """Warn of what was wrong with the clip's file, though not enough to refuse it."""
    for flaw in clip._flaws:
        warnings.warn(flaw, AnimariumWarning, stacklevel=1)


@lru_cache(maxsize=32)
def cycle_of(clip: Clip) -> Cycle:
    return Cycle.of(clip._curves, clip._contacts, clip._build)
