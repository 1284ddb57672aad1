"""These settings choose the human's goals, motion clips and pace."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, field_validator

from animarium.core.errors import InputError, unknown
from animarium.core.settings import Coordinate
from animarium.core.stage import PartSettings
from animarium.creatures.human.build import Build
from animarium.creatures.human.clip import BUILT_IN, Clip, cycle_of, load_clip, warn_of_flaws
from animarium.creatures.human.cycle import Cycle
from animarium.scenario.input_file import InputFile


class HumanSettings(PartSettings):
    rate: int = Field(default=30, ge=20, le=10_000, frozen=True)
    goals: tuple[tuple[Coordinate, Coordinate], ...] = Field(
        default=((3.0, 0.0),), max_length=10_000, frozen=True
    )
    """He visits these points in turn, in metres ahead and to the left of where he was born."""
    clips: dict[str, InputFile] = Field(default={}, frozen=True)
    """These BVH files replace PyBullet's `walk` and `run` clips."""
    skeleton: dict[str, str] = Field(default={}, frozen=True)
    """This names each landmark's joint in the BVH files, where it cannot be found otherwise."""
    pace: float = Field(
        default=1.0, ge=0.2, le=1.5, description="Pace: slow motion below 1, and fast above"
    )
    runs: bool = Field(default=True, description="Runs where his way is long, straight and clear")
    warping: bool = Field(default=True, description="Ducks under bars and steps over hurdles")

    @field_validator("clips", mode="before")
    @classmethod
    def _known_clips(cls, clips: Any) -> Any:
        for name in clips.keys() - BUILT_IN if isinstance(clips, dict) else ():
            raise ValueError(unknown("clip", name, BUILT_IN))
        return clips

    def _loaded(self, build: Build) -> Iterator[tuple[str, str, Clip]]:
        """Yield each clip's name, the name of its source, and the clip."""
        files = self.clips
        for name in BUILT_IN:
            source, text = (files[name].name, files[name].text) if name in files else (name, None)
            yield name, source, load_clip(source, text, tuple(self.skeleton.items()), build)

    def cycles(self, build: Build) -> dict[str, Cycle]:
        cycles = {}
        for name, source, clip in self._loaded(build):
            try:
                cycles[name] = cycle_of(clip)
            except InputError as error:
                raise InputError(f"{source}: {error}") from None
        return cycles

    def warn_of_flawed_clips(self, build: Build) -> None:
        """Give the files' warnings, apart from `cycles`, which every process of a run calls."""
        for *_, clip in self._loaded(build):
            warn_of_flaws(clip)
