"""A forager's whole life in compiled code.

It calls the functions that the live sensors, stages and planar physics call, in the same order, so
a life here equals a `direct` run on planar physics to the last bit.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.control.reflex import nearest_obstacles
from animarium.core.compiled import compiled
from animarium.creatures.forager.controller import Motors, act
from animarium.creatures.forager.genome import Genes
from animarium.creatures.forager.metabolism import Costs, digest, exhaustion, spend
from animarium.creatures.forager.network import Network, Parameters, develop, think
from animarium.creatures.forager.perception import closeness
from animarium.creatures.forager.rules import Mouth, next_bite
from animarium.creatures.forager.sensors import Optics, look
from animarium.robot.drive import Drive, body_speeds, wheel_speeds
from animarium.world.geometry import Arena, Floats, X, Y, cast_rays, shortest
from animarium.world.items import Layout, scatter, use_up
from animarium.world.planar.kinematics import NOTHING, move

STEPS, DISTANCE, ENERGY, COLLISIONS, ATE = range(5)
"""The columns of an outcome. From ATE on there is one per kind of item."""


class Habitat(NamedTuple):
    arena: Arena
    start: Floats
    items: Layout
    scattered: NDArray[np.bool_]
    """Per slot: whether its item starts at a random place."""
    respawns: NDArray[np.bool_]
    """Per kind."""
    max_steps: int


class Creature(NamedTuple):
    radius: float
    height: float
    drive: Drive
    optics: Optics
    mouth: Mouth
    costs: Costs
    rays: Floats
    ray_height: float
    ray_reach: float
    params: Parameters
    motors: Motors


class Scratch(NamedTuple):
    """All that changes during a life."""

    network: Network
    layout: Layout
    poses: Floats
    senses: Floats
    ranges: NDArray[np.float32]


@compiled
def _lay_out(habitat: Habitat, scratch: Scratch, seed: np.uint64) -> None:
    layout, template = scratch.layout, habitat.items
    for index in range(len(habitat.start)):
        scratch.poses[0, index] = habitat.start[index]
    layout.random[0] = seed
    for slot in range(len(layout.x)):
        layout.x[slot], layout.y[slot] = template.x[slot], template.y[slot]
        layout.kind[slot] = template.kind[slot]
        if habitat.scattered[slot]:
            scatter(layout, slot, habitat.arena, scratch.poses)


@compiled
def _live(habitat: Habitat, creature: Creature, scratch: Scratch, outcome: Floats) -> None:
    arena, layout, senses, pose = habitat.arena, scratch.layout, scratch.senses, scratch.poses[0]
    energy, latch, touching = creature.costs.capacity, 0.0, NOTHING
    steps, distance = 0, 0.0
    while steps < habitat.max_steps and energy > 0:
        look(creature.optics, layout, arena, pose, senses)
        for sense in range(len(senses) - 1):
            senses[sense] = closeness(senses[sense], creature.optics.range)
        senses[-1] = exhaustion(creature.costs, energy)
        cast_rays(
            arena, pose, creature.ray_height, creature.rays, creature.ray_reach, scratch.ranges
        )
        obstacles = nearest_obstacles(scratch.ranges, creature.rays, creature.radius)

        outputs = think(scratch.network, creature.params, senses)
        forward, turn, effort, latch = act(creature.motors, outputs, obstacles, latch)
        left, right = wheel_speeds(creature.drive, forward, turn)
        forward, turn = body_speeds(creature.drive, left, right)

        x, y, seconds = pose[X], pose[Y], creature.params.seconds
        touched = move(arena, pose, creature.radius, creature.height, forward, turn, seconds)
        outcome[COLLISIONS] += touched != NOTHING and touched != touching
        dx, dy = shortest(arena, pose[X] - x, pose[Y] - y)
        steps, distance, touching = steps + 1, distance + math.sqrt(dx * dx + dy * dy), touched

        energy, slot = spend(creature.costs, energy, effort), -1
        while energy > 0:
            slot = next_bite(creature.mouth, layout, arena, pose, slot)
            if slot < 0:
                break
            kind = layout.kind[slot]
            effect = creature.mouth.effects[kind]
            energy = digest(creature.costs, energy, effect[0], effect[1])
            outcome[ATE + kind] += 1
            use_up(layout, slot, habitat.respawns[kind], arena, scratch.poses)
    outcome[STEPS], outcome[DISTANCE], outcome[ENERGY] = steps, distance, energy


@compiled
def live_all(
    habitat: Habitat,
    creature: Creature,
    scratch: Scratch,
    genomes: Genes,
    seeds: NDArray[np.uint64],
    outcomes: Floats,
) -> None:
    """Give each genome one life per seed in its row. One that cannot grow lives no steps."""
    split = len(scratch.network.parameters)
    for index, genes in enumerate(genomes):
        for trial, seed in enumerate(seeds[index]):
            if develop(scratch.network, genes[:split], genes[split:], creature.params):
                _lay_out(habitat, scratch, seed)
                _live(habitat, creature, scratch, outcomes[index, trial])
