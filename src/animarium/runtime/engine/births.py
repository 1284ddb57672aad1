"""This module lays out the worlds of a batch from their seeds, and begins the lives in them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from animarium.core.errors import blaming
from animarium.core.kernels.base import Indices
from animarium.core.seeds import stream_seed
from animarium.core.signals import Signals
from animarium.robot.wheels import find_wheels
from animarium.runtime.actions import take_actions
from animarium.runtime.engine.stages import Brains, KernelFiring, PlainFiring
from animarium.runtime.engine.team import Team
from animarium.runtime.engine.world_parts import KernelCaller, PartCaller
from animarium.runtime.lockstep.runner import StageRunner, StageSpec
from animarium.scenario.schema import Scenario
from animarium.scenario.world import Obstacle
from animarium.world.body import Body
from animarium.world.body_placing import Site
from animarium.world.geometry import make_arena
from animarium.world.items import Items
from animarium.world.planar.physics import PlanarPhysics
from animarium.world.terrain import shape_terrain
from animarium.world.world import World
from animarium.world.worlds import Worlds


class Births:
    """Parts without kernels need a `World` and its bodies, so only for them are those made."""

    def __init__(
        self,
        scenario: Scenario,
        worlds: Worlds,
        teams: Sequence[Team],
        rules: Sequence[PartCaller],
        brains: Mapping[str, Brains],
    ) -> None:
        self._settings, self._worlds, self._brains = scenario.world, worlds, brains
        self._teams, self._rules = teams, rules
        self._views: dict[int, World] = {}
        in_world = [*rules, *(part for team in teams for part in team.sensors)]
        speakers = [s for team in teams for s in team.stages if "actions" in s.outputs]
        self._viewed = any(part.plain for part in (*in_world, *speakers))
        for team in teams:
            worlds.drive[team.bodies] = find_wheels(team.agent.body.robot)[1]
            team.commander.announce = partial(self._announce, team) if self._viewed else None
        worlds.hold_items(sum(items.count for items in self._settings.items))
        boxes = make_arena(self._settings, self._obstacles(0)).boxes
        worlds.set_boxes(np.tile(boxes, (worlds.count, 1, 1)))

    def _announce(self, team: Team, row: int, actions: Signals) -> None:
        take_actions(self._views[team.rows.world_of[row]], team.members[row], actions)

    def _obstacles(self, seed: int) -> list[Obstacle]:
        return [*self._settings.obstacles, *shape_terrain(self._settings.terrain, seed)[0]]

    def lay_out(self, chosen: Indices, seeds: Sequence[int]) -> None:
        """Place the obstacles, bodies and items. Worlds of one seed share the work."""
        worlds, settings, by_seed = self._worlds, self._settings, defaultdict(list)
        worlds.tick[chosen], worlds.time[chosen] = 0, 0.0
        worlds.acts_as[chosen] = np.arange(len(worlds.kinds))
        worlds.clear_items(chosen)
        for world, seed in zip(chosen.tolist(), seeds, strict=True):
            by_seed[seed].append(world)
            worlds.seeds[world] = seed
        for seed, own in by_seed.items():
            if settings.terrain:
                worlds.boxes[own] = make_arena(settings, self._obstacles(seed)).boxes
            poses = Site(settings, seed, worlds.arena(own[0])).place(worlds.agents, [], [])
            rows = np.array(own)[:, None] * len(poses) + np.arange(len(poses))
            worlds.begin_lives(rows, np.array([poses[agent.name] for agent in worlds.agents]))
            for world in own if self._viewed else ():
                self._view(world, seed)
            (items := Items(worlds, own[0])).lay_out(seed)
            for entry in settings.items:
                items.add(entry)
            if own[1:]:
                worlds.copy_items(own[0], own[1:])

    def _view(self, index: int, seed: int) -> None:
        worlds = self._worlds
        self._views[index] = world = World(self._settings, seed, worlds, index)
        world.add_obstacles(self._obstacles(seed))
        for row, agent in enumerate(worlds.agents, worlds.rows_of(index).start):
            world.embody(Body(agent, worlds, row))

    def wake(self, chosen: Indices, seeds: Sequence[int]) -> None:
        """Give every part of these worlds the state and the random stream of a new life."""
        seed_of = dict(zip(chosen.tolist(), seeds, strict=True))
        for team in self._teams:
            self._wake_team(team, seed_of)
        for index in seed_of if self._viewed else ():
            self._views[index].add_rules()
        for rule in self._rules:
            for index in seed_of if self._viewed else ():
                rule.attach(index, self._views[index].rules[rule.key], take=False)
            if isinstance(rule, KernelCaller):
                rule.reset(chosen, _seeds([(seed, "world") for seed in seeds], f"rules/{rule.key}"))

    def _wake_team(self, team: Team, seed_of: Mapping[int, int]) -> None:
        rows, agents = np.flatnonzero(team.rows.live), self._worlds.agents
        homes, places = (own.tolist() for own in np.divmod(team.bodies[rows], len(agents)))
        owners = [(seed_of[w], agents[place].name) for w, place in zip(homes, places, strict=True)]
        for topic in team.topics.values():
            topic.forget(rows)
        for row, home, (_, name) in zip(rows.tolist(), homes, owners, strict=True):
            if self._viewed:
                team.attach(row, self._views[home].bodies[name], take=False)
        for part in (*team.sensors, *team.rules):
            if isinstance(part, KernelCaller):
                part.reset(rows, _seeds(owners, part.key))
        brains = self._brains.get(team.agent.name)
        for stage in team.stages:
            if isinstance(stage, KernelFiring):
                with blaming(stage.name):
                    stage.begin(rows, _seeds(owners, stage.node.role))
            elif isinstance(stage, PlainFiring):
                for row, home, (seed, name) in zip(rows.tolist(), homes, owners, strict=True):
                    own = (
                        brains.settings[home % len(brains.settings)]
                        if brains
                        else team.agent.controller
                    )
                    agent = team.agent.model_copy(
                        update={"name": name, "controller": own, "count": None}
                    )
                    spec = StageSpec(agent, seed, self._settings.rate, 0, 0)
                    stage.runners[row] = StageRunner(replace(stage.node, agent=name), spec)

    def follow(self) -> None:
        """Bring each `World` up to date, after the physics has stepped."""
        if not self._views:
            return
        worlds = self._worlds
        touched: Any = worlds.touching[:, 0, 0].reshape(worlds.count, -1).any(axis=1).tolist()
        for index, (tick, touches) in enumerate(zip(worlds.tick.tolist(), touched, strict=True)):
            (world := self._views[index]).tick = tick
            world.events.clear()
            if touches or world.contacts:
                assert isinstance(world.physics, PlanarPhysics)
                world.contacts = world.physics.contacts()


def _seeds(owners: Sequence[tuple[int, str]], part: str) -> list[int]:
    """Return the seed of a part's stream for each of these scenario seeds and agents."""
    known = {owner: stream_seed(*owner, part) for owner in set(owners)}
    return [known[owner] for owner in owners]
