"""A creature's drives respond to what it eats, and to who is near it."""

import math
from typing import Any

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.compiled.splitmix import below
from animarium.core.controls import Control
from animarium.core.kernels.base import Indices, Mask, Streams
from animarium.core.state import State, restore_array
from animarium.creatures.smell.air import ODOURLESS, RANGE, Air
from animarium.creatures.smell.drives import ENERGY, Needs, mouthful, pass_time
from animarium.creatures.smell.odours import variation
from animarium.creatures.smell.settings import DRIVES, DriveSettings, NoseSettings
from animarium.world import grid
from animarium.world.geometry import Arena, Floats, Spaces, X, Y, arena_of, shortest
from animarium.world.items import Layout, Layouts, fill_with_items, layout_of, use_up
from animarium.world.kernels import KernelRule

NONE = -1
COUNT = len(DRIVES)
EATEN, EATING = range(2)
BEGUN, FINISHED = range(2)
"""A row's news is the kind of a meal that it begins, and the slot of one that it finishes."""


@compiled
def _nearest_food(
    index: grid.Grid, arena: Arena, layout: Layout, kinds: Indices, pose: Floats, reach: float
) -> int:
    found = NONE
    for slot in index[grid.FOUND][: grid.near(index, arena, pose[X], pose[Y], reach)]:
        dx, dy = shortest(arena, layout.x[slot] - pose[X], layout.y[slot] - pose[Y])
        distance = math.sqrt(dx * dx + dy * dy)
        if distance <= reach and kinds[slot] != ODOURLESS:
            found, reach = slot, distance
    return found


@compiled
def _meet(
    needs: Needs,
    crowd: grid.Grid,
    arena: Arena,
    bodies: tuple[Floats, Mask, Indices],
    ranges: Floats,
    own: int,
    stream: Streams,
) -> tuple[float, float, int]:
    """Return the metres to the nearest smelt kin and stranger, and one of those met, or NONE."""
    (poses, alive, kinds), kin, stranger, met, meetings = bodies, math.inf, math.inf, NONE, 0
    x, y = poses[own, X], poses[own, Y]
    reach = max(needs.safe_at, needs.lonely_at, needs.encounter, needs.personal_space)
    for other in crowd[grid.FOUND][: grid.near(crowd, arena, x, y, reach)]:
        dx, dy = shortest(arena, poses[other, X] - x, poses[other, Y] - y)
        square, kind = dx * dx + dy * dy, kinds[other]
        if other != own and alive[other] and kind != ODOURLESS and square <= ranges[kind] ** 2:
            kin = min(kin, square if kind == kinds[own] else math.inf)
            stranger = min(stranger, math.inf if kind == kinds[own] else square)
            if square <= needs.encounter**2:
                meetings += 1
                met = other if below(stream, meetings) == 0 else met  # each is as likely
    return math.sqrt(kin), math.sqrt(stranger), met


@compiled
def _live(
    numbers: Any,
    spaces: Spaces,
    state: tuple[Floats, Mask, Floats, Indices, Indices],
    items: tuple[Layouts, Floats, Floats, Mask],
    grids: tuple[grid.Grid, grid.Grid],
    air: tuple[Floats, Indices, Floats, Indices, Floats],
    rows: tuple[Indices, Indices, Streams, Floats, Floats, Indices],
) -> bool:
    """Move the drives of the rows that are due, and return whether any has news."""
    (poses, alive, eats, acts_as, ate), (layouts, left, full, respawns) = state, items
    (smells, kinds, odours, of_items, effects), (bodies, due, streams, feelings, meals, news) = (
        air,
        rows,
    )
    needs, each, filled, told = Needs(*numbers), len(poses) // len(kinds), -1, False
    news[:] = NONE
    for row in due[1 : due[0]]:
        body, world, felt = bodies[row], bodies[row] // each, feelings[row]
        arena, layout, first = arena_of(spaces, world), layout_of(layouts, world), world * each
        crowd = poses[first : first + each], alive[first : first + each], kinds[world]
        if filled != world:
            grid.fill_with_bodies(grids[0], arena, crowd[0])
            fill_with_items(grids[1], arena, layout)
            filled = world
        kin, stranger, met = _meet(
            needs, grids[0], arena, crowd, smells[:, RANGE], body - first, streams[row]
        )
        slot, eaten, nourishing = NONE, 0.0, True
        if eats[body]:
            slot = _nearest_food(
                grids[1], arena, layout, kinds[world, each:], poses[body], needs.reach
            )
        if slot != NONE:
            effect, met = acts_as[world, layout.kind[slot]], each + slot
            eaten, nourishing = (
                min(mouthful(needs, felt), left[world, slot]),
                of_items[effect] != ODOURLESS,
            )
            if not meals[row, EATING]:
                ate[body, effect], news[row, BEGUN], told = ate[body, effect] + 1, effect, True
            left[world, slot] -= eaten
            if left[world, slot] <= 0:
                grid.withdraw(grids[1], arena, slot, float(layout.x[slot]), float(layout.y[slot]))
                use_up(layout, slot, respawns[layout.kind[slot]], arena, crowd[0])
                grid.insert(grids[1], arena, slot, float(layout.x[slot]), float(layout.y[slot]))
                left[world, slot], news[row, FINISHED], told = full[world, slot], slot, True
        meals[row, EATEN], meals[row, EATING], felt[COUNT:] = (
            meals[row, EATEN] + eaten,
            eaten > 0,
            0,
        )
        if met != NONE:
            for drive in range(COUNT):
                felt[COUNT + drive] = effects[kinds[world, met], drive] * nourishing
            for part in range(odours.shape[2]):
                felt[2 * COUNT + part] = odours[world, met, part]
        pass_time(needs, felt, kin, stranger, eaten * nourishing)
    return told


class Homeostasis(KernelRule[DriveSettings]):
    """This rule moves the drives, and keeps the latest experience of an odour.

    Food is experienced by eating it, which the action `eat` asks for; a creature by meeting it.
    """

    obeys = ("eat",)
    state = ("feelings", "meals")
    heeds_live = True

    def prepare(self) -> None:
        settings, worlds = self.settings, self.worlds
        nose = worlds.agents[self.bodies[0] % len(worlds.agents)].sensors.get("nose")
        if not isinstance(nose, NoseSettings) or nose.rate != settings.rate:
            raise ValueError("it needs a sensor named `nose` of type `nose`, at its own rate")
        self.nose, self._air = nose, Air.of(nose, worlds)
        self._effects = np.array([variation(nose, k, settings.species) for k in nose.known], float)
        self._respawns = np.array([kind.respawn for kind in worlds.settings.kinds.values()])
        self._needs = tuple(Needs.of(settings, self.robot.radius))
        self.feelings = np.zeros((self.rows, 2 * COUNT + nose.length))
        """A row holds the drives' levels, and then the latest experience's variations and odour."""
        self.feelings[:, :COUNT], self.feelings[:, ENERGY] = 1, settings.energy
        self.meals, self._news = np.zeros((self.rows, 2)), np.zeros((self.rows, 2), int)

    def kernel(self) -> None:
        w, air = self.worlds, self._air
        air.refresh()
        state = w.pose, w.alive, w.action("eat"), w.acts_as, w.ate
        items = w.layouts, w.magnitude, w.full_magnitude, self._respawns
        smells = air.smells, air.kinds, air.odours, air.of_items, self._effects
        rows = self.bodies, self.due, self.streams, self.feelings, self.meals, self._news
        grids = w.body_grid, w.item_grid
        self.invoke(
            _live, self._needs, w.spaces, state, items, grids, smells, rows, then=self._tell
        )

    def _tell(self, _: bool) -> None:
        w, (begun, finished) = self.worlds, self._news.T
        w.changed.update(finished[finished != NONE].tolist())
        for row in np.flatnonzero(begun != NONE).tolist() if w.witness else ():
            w.tell(int(self.bodies[row]), "ate", w.kinds[begun[row]])

    def levels(self) -> dict[str, Control]:
        return {"energy": Control("Energy", float(self.feelings[0, ENERGY]), 0, 1)}

    def set_level(self, name: str, value: float) -> None:
        self.feelings[0, DRIVES.index(name)] = value

    def _levels(self) -> list[dict[str, float]]:
        return [dict(zip(DRIVES, row, strict=True)) for row in self.feelings[:, :COUNT].tolist()]

    def results(self) -> dict[str, Any]:
        species = [self.settings.species] * self.rows
        return {"species": species, "eaten": self.meals[:, EATEN], "drives": self._levels()}

    def save(self) -> State:
        (eaten, eating), experience = self.meals[0].tolist(), self.feelings[0, COUNT:].tolist()
        return {
            "levels": self._levels()[0],
            "experience": experience,
            "meal": [eaten, bool(eating)],
        }

    def restore(self, state: State) -> None:
        levels = [state["levels"][name] for name in DRIVES]
        restore_array(self.feelings[0], [*levels, *state["experience"]])
        restore_array(self.meals[0], state["meal"])
