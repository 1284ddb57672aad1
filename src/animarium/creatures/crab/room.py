"""Roger knows his room through attention maps, the objects' places and their categories."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import fields

import numpy as np

from animarium.control.categories import CategoryMemory
from animarium.control.perception.attention import Attention
from animarium.control.perception.state import PerceptualState
from animarium.core.compiled import compiled
from animarium.core.compiled.vectors import Floats
from animarium.core.state import State
from animarium.creatures.crab import features
from animarium.creatures.crab.kinematics import Eye, wrap
from animarium.creatures.crab.optics import FOCAL_LENGTH, PIXELS, angle_of
from animarium.creatures.crab.places import Capsule, Place, looks

WEIGHTS = {"figure": 0.0, "contrast": 0.2, "nearness": 0.1, "motion": 0.5, "centrality": 0.3}
"""Salience weights these features, each within 0..1. Centrality favours a short saccade."""
FIELD = math.radians(40)
"""Roger attends this far to either side of his gaze. The retina's rim would cut figures."""
MARGIN = math.radians(1.5)
STILL = 0.05
"""An eye is still below this many rad/s. Only a still eye can tell that something else moves."""
_SAMPLES = np.linspace(-FIELD, FIELD, 161)
_COARSE = angle_of((np.arange(features.WIDTH)[::-1] + 0.5) * PIXELS / features.WIDTH)
_SAMPLING = np.array([np.interp(_SAMPLES, _COARSE, unit[::-1]) for unit in np.eye(features.WIDTH)])


@compiled
def _fill_centrality(directions: Floats, gaze: float, centrality: Floats) -> None:
    for cell, direction in enumerate(directions):
        turns = (direction - gaze) / math.tau
        centrality[cell] = 1 - 2 * abs(turns - np.rint(turns))


class Room:
    """This is Roger's map of his room. Directions are the left eye's, in the body's frame."""

    def __init__(self) -> None:
        self.attention = Attention(WEIGHTS)
        self.memory = CategoryMemory()
        self.places: list[Place] = []

    def see(self, state: PerceptualState, left: Eye, right: Eye) -> None:
        def coarsest(name: str) -> Floats:
            return np.asarray(state.feature(name, features.WIDTH)[0])

        directions, figures = left.gaze + _SAMPLES, state.feature("left/figures", 3)
        fine, _, broad = state.feature("left/gaussian", len(features.STRIDES), features.WIDTH)[:, 0]
        vergence = right.gaze - left.gaze + coarsest("disparity") / FOCAL_LENGTH
        still = abs(state.velocity["neck"]) + abs(state.velocity["left_eye"]) < STILL
        motion = 10 * still * np.abs(coarsest("left/motion_gradient"))
        coarse = np.array([4 * np.abs(fine - broad), 2 * vergence, motion])
        maps = np.zeros((len(WEIGHTS), len(directions)))
        np.minimum(np.maximum(coarse @ _SAMPLING, 0), 1, out=maps[1:4])
        for first, end in directions.searchsorted(figures[:, :2]).tolist():
            maps[0, first:end] = 1
        attention = self.attention
        attention.see(state.time, directions, dict(zip(WEIGHTS, maps, strict=True)))
        _fill_centrality(attention.directions, left.gaze, attention.features[-1])
        for place in self._in_view(left, FIELD + math.radians(25)):
            right_edge, left_edge = place.extent(left.at)
            attention.visit(place.visited, right_edge - MARGIN, left_edge + MARGIN)

    def _in_view(self, eye: Eye, field: float) -> Iterator[Place]:
        for place in self.places:
            if abs(wrap(cmath.phase(place.centre - eye.at) - eye.gaze)) < field:
                yield place

    def forget_missing(self, state: PerceptualState, left: Eye) -> list[Place]:
        """Drop the places at which only wall is now seen, and return them."""
        figures, missing = state.feature("left/figures", 3).tolist(), []
        for place in self._in_view(left, FIELD):
            direction = left.gaze + wrap(cmath.phase(place.centre - left.at) - left.gaze)
            if not any(low - MARGIN <= direction <= high + MARGIN for low, high, _ in figures):
                missing.append(place)
                self.attention.reopen(*place.extent(left.at))
        self.places = [place for place in self.places if all(place is not gone for gone in missing)]
        return missing

    def enter(self, time: float, readings: Floats) -> tuple[Place, str]:
        """Record an object, and return its place and `again`, or if unmapped `known` or `new`."""
        category, is_new = self.memory.learn(looks(readings))
        place, verdict = Place(readings, category, time), "new" if is_new else "known"
        for index, old in enumerate(self.places):
            # Depth is far less sure than bearing.
            offset = (old.centre - place.centre) / place.centre * abs(place.centre)
            if abs(offset.imag) < place.best.size / 2 and abs(offset.real) < 0.15 * abs(
                place.centre
            ):
                if old.category == category:
                    place.handled, verdict = old.handled, "again"
                self.places[index] = place
                return place, verdict
        self.places.append(place)
        return place, verdict

    def capsules(self, but: Place | None = None) -> list[Capsule]:
        return [each for place in self.places if place is not but for each in place.capsules()]

    def save(self) -> State:
        given = [field.name for field in fields(Place) if field.init]
        places = [{name: getattr(place, name) for name in given} for place in self.places]
        return {"attention": self.attention.save(), "memory": self.memory.save(), "places": places}

    def restore(self, state: State) -> None:
        self.attention.restore(state["attention"])
        self.memory.restore(state["memory"])
        self.places = [Place(**saved) for saved in state["places"]]
