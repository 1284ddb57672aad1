"""The forager spends energy as it moves, and gains or loses it by what its mouth touches."""

from typing import Any, NamedTuple

import numpy as np

from animarium.core.compiled import compiled, simd
from animarium.core.controls import Control
from animarium.core.kernels.base import Indices
from animarium.creatures.forager import metabolism
from animarium.creatures.forager.settings import EnergySettings
from animarium.world import grid
from animarium.world.geometry import Arena, Floats, Spaces, X, Y, arena_of, in_map
from animarium.world.items import (
    BLOCK,
    Layout,
    Layouts,
    Search,
    fill_with_items,
    items_near,
    layout_of,
    search_for,
    use_up,
    within,
)
from animarium.world.kernels import KernelRule

GAIN, DROP_TO, EDIBLE, RESPAWNS = range(4)
DEATH = -1
"""In the log this stands in the place of a meal's slot."""


class Mouth(NamedTuple):
    ahead: float
    reach: float
    effects: Floats
    """Each kind of item has a row: its `metabolism.effect_numbers`, edible, and respawning."""
    acts_as: Indices


@compiled
def next_bite(mouth: Mouth, layout: Layout, arena: Arena, pose: Floats, after: int) -> int:
    """Return the first slot beyond `after` with something edible at the mouth, or else -1."""
    x, y = in_map(pose, mouth.ahead, 0.0)
    for block in range(0, len(layout.x), BLOCK):
        touched = within(layout, block, arena, x + pose[X], y + pose[Y], mouth.reach)
        while touched:
            slot: int = block + simd.first_lane(touched)
            touched &= touched - 1
            if slot > after and mouth.effects[mouth.acts_as[layout.kind[slot]], EDIBLE]:
                return slot
    return -1


@compiled
def _feed(
    organs: tuple[float, float, Floats, tuple[float, float, float, float]],
    spaces: Spaces,
    layouts: Layouts,
    worlds: tuple[Floats, Floats, Indices, Indices, Floats, Floats],
    rows: tuple[Indices, Indices, Indices, Floats],
    search: Search,
    first: int,
    log: Indices,
    logs_meals: bool,
) -> int:
    """Feed rows from `first` on, for as long as the log has room, and return the log's length.

    The log's last entry then holds the first row that is still to be fed. Each other
    entry is a body's row, a slot or DEATH, and a kind, which is -1 for exhaustion.
    """
    (poses, efforts, acts_as, ate, left, full), (bodies, world_of, due, energies) = worlds, rows
    (index, room, reach), costs = search, metabolism.Costs(*organs[3])
    logged, filled, count = 0, -1, len(poses) // len(acts_as)
    for row in due[1 : due[0]]:
        if row < first:
            continue
        if logged + 2 + logs_meals * left.shape[1] > len(log):
            log[-1, 0] = row
            return logged
        body, world = bodies[row], world_of[row]
        arena, layout, pose = arena_of(spaces, world), layout_of(layouts, world), poses[body]
        mouth = Mouth(organs[0], organs[1], organs[2], acts_as[world])
        energy, slot, kind, near = (
            metabolism.spend(costs, energies[row], efforts[body]),
            -1,
            -1,
            True,
        )
        if reach:
            if filled != world:
                fill_with_items(index, arena, layout)
            nearby, filled = items_near(index, arena, layout, pose, reach, room), world
            near = next_bite(mouth, nearby, arena, pose, -1) >= 0
        while near and energy > 0:
            slot = next_bite(mouth, layout, arena, pose, slot)
            if slot < 0:
                break
            kind, respawns = (
                mouth.acts_as[layout.kind[slot]],
                mouth.effects[layout.kind[slot], RESPAWNS],
            )
            effect = mouth.effects[kind]
            energy = metabolism.digest(costs, energy, effect[GAIN], effect[DROP_TO])
            ate[body, kind], left[world, slot] = ate[body, kind] + 1, full[world, slot]
            if reach:
                grid.withdraw(index, arena, slot, float(layout.x[slot]), float(layout.y[slot]))
            use_up(layout, slot, respawns > 0, arena, poses[world * count : (world + 1) * count])
            if reach:
                grid.insert(index, arena, slot, float(layout.x[slot]), float(layout.y[slot]))
            log[logged, 0], log[logged, 1], log[logged, 2] = body, slot, kind
            logged += logs_meals
        energies[row] = energy
        if energy <= 0:
            log[logged, 0], log[logged, 1], log[logged, 2] = body, DEATH, kind
            logged += 1
    log[-1, 0] = len(bodies)
    return logged


class Feeding(KernelRule[EnergySettings]):
    """This rule charges for the controller's `effort`, and eats what the mouth touches."""

    obeys = ("effort",)
    graded = True
    state = ("energy",)
    heeds_live = steady = True

    def prepare(self) -> None:
        settings, kinds = self.settings, self.worlds.settings.kinds
        effects = np.array([(0, 0, False, kind.respawn) for kind in kinds.values()], float)
        for name, effect in settings.effects.items():
            number = self.worlds.kind(name)
            if effect:
                effects[number, :RESPAWNS] = *metabolism.effect_numbers(effect), True
        self.costs: Any = tuple(metabolism.Costs.of(settings))
        self._organs = settings.mouth_at, settings.mouth_reach, effects, self.costs
        self._reach = abs(settings.mouth_at) + settings.mouth_reach
        self.energy = np.full(self.rows, settings.capacity)

    def _arguments(self, first: int) -> tuple[Any, ...]:
        w = self.worlds
        arrays = w.pose, w.action("effort"), w.acts_as, w.ate, w.magnitude, w.full_magnitude
        rows = self.bodies, self.world_of, self.due, self.energy
        search, heard = search_for(w, self.rows, self._reach), w.witness is not None
        return self._organs, w.spaces, w.layouts, arrays, rows, search, first, w.log, heard

    def kernel(self) -> None:
        self.invoke(_feed, *self._arguments(0), then=self._announce)

    def _announce(self, logged: int) -> None:
        w = self.worlds
        while logged:
            entries, rest = w.log[:logged].tolist(), int(w.log[-1, 0])
            for body, slot, kind in entries:
                if slot == DEATH:
                    w.kill([body], "exhaustion" if kind < 0 else w.kinds[kind])
                else:
                    w.tell_of_meal(body, slot, kind)
            logged = _feed(*self._arguments(rest)) if rest < self.rows else 0

    def levels(self) -> dict[str, Control]:
        return {"energy": Control("Energy", float(self.energy[0]), 0, self.settings.capacity)}

    def set_level(self, name: str, value: float) -> None:
        self.energy[0] = value

    def results(self) -> dict[str, Any]:
        return {"energy": self.energy}
