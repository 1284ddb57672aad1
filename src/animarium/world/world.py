"""The world holds the ground truth, and advances it by physics and then by rules."""

import copy
import math
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, ClassVar, Protocol

import numpy as np

from animarium.core import limits, registry
from animarium.core.errors import InputError, blaming
from animarium.core.kernels.base import Kernel
from animarium.core.seeds import stream
from animarium.core.settings import Origin
from animarium.core.shapes import CellShapes
from animarium.core.signals import Signal
from animarium.core.state import State
from animarium.core.storage import as_plain_data
from animarium.scenario.agents import AgentSettings
from animarium.scenario.world import ItemSettings, Obstacle, WorldSettings
from animarium.world.body import Body
from animarium.world.body_placing import Disc, place_bodies
from animarium.world.geometry import Floats, X, Y, make_arena
from animarium.world.interface import Event as Event
from animarium.world.interface import WorldInterface
from animarium.world.objects import Objects
from animarium.world.parts import link_of, prepare_sensor, read_sensor, results_of, unfit
from animarium.world.physics import Contact, Placement
from animarium.world.results import body_results, own_results
from animarium.world.spawning import AddAgents, spawn
from animarium.world.terrain import Heightfield
from animarium.world.worlds import Worlds

FALLEN, RISEN = math.cos(math.radians(60)), math.cos(math.radians(30))
"""A body has fallen once its root is tilted so far, and is up again within the second."""


class RuleOwner(Protocol):
    def step_rules(self, tick: int) -> None: ...


class World(WorldInterface):
    """A world starts empty, and is filled and stepped by the loop. Close it to free its physics."""

    renewed = 0
    """Its physics was built, restored or renewed at this tick."""
    divisible: ClassVar[bool] = True
    """This says whether its agents and its environment can be saved and loaded apart."""

    def __init__(
        self, settings: WorldSettings, seed: int, worlds: Worlds | None = None, index: int = 0
    ) -> None:
        super().__init__(settings, seed, worlds, index)
        self.objects = Objects(self)

    @property
    def extinct(self) -> bool:
        """A world is extinct once it has had inhabitants and all of them are dead."""
        return bool(self.bodies) and not any(self.worlds.alive.data)

    def add_obstacles(self, obstacles: Iterable[Obstacle]) -> list[str]:
        free = (name for n in count() if (name := f"obstacle/{n}") not in self.obstacles)
        added = dict(zip(free, obstacles, strict=False))
        if len(self.obstacles) + len(added) > limits.OBSTACLES:
            raise InputError(f"obstacles: more than the limit of {limits.OBSTACLES}")
        self.set_obstacles(self.obstacles | added)
        return list(added)

    def set_obstacles(self, obstacles: dict[str, Obstacle]) -> None:
        self.obstacles = obstacles
        self.arena = make_arena(self.settings, obstacles.values())
        self.physics.set_obstacles(obstacles)
        if self.worlds.witness:
            self.worlds.set_boxes(self.arena.boxes[None])

    def add_heightfield(self, field: Heightfield) -> None:
        self.bullet.add_heightfield(field)
        self.heightfields.append(field)

    def add_items(self, settings: ItemSettings) -> list[str]:
        slots = self.items.add(settings)
        return [self.items[slot].name for slot in slots]

    def add_bodies(
        self,
        agents: Iterable[AgentSettings],
        reserved: Iterable[Disc] = (),
        poses: Mapping[str, Floats] | None = None,
    ) -> None:
        """Add all or none, at unchecked `poses`, or else where they fit and off `reserved`."""
        agents = list(agents)
        poses, first = poses or place_bodies(self, agents, reserved), len(self.bodies)
        self.worlds.add_bodies(agents)
        standing = np.reshape([poses[agent.name] for agent in agents], (-1, 5))
        self.worlds.begin_lives(slice(first, None), standing, self.tick)
        bodies = [Body(agent, self.worlds, row) for row, agent in enumerate(agents, first)]
        try:
            for body in bodies:
                self.embody(body)
        except InputError:
            self.remove_bodies([body.name for body in bodies])
            raise

    def embody(self, body: Body) -> None:
        """Give a body that has its row in the arrays its physics, sensors and rules."""
        agent, robot, field = body.agent, body.agent.body.robot, "body"
        try:
            self.bodies[agent.name] = body
            self.physics.add(agent.name, robot, body.pose)
            for topic, settings in agent.fitted_sensors.items():
                field, link = topic.replace("/", "."), link_of(topic, robot)
                random = stream(self.seed, agent.name, topic)
                create = registry.find("sensor", settings.type)
                body.sensors[topic] = sensor = create(settings, self, random, body, link)
                if sensor.Rule:
                    body.rules[topic] = sensor.Rule(settings, self, random, body, link)
                prepare_sensor(sensor, body.rules.get(topic))
        except (Exception, SystemExit) as error:
            raise unfit(f"agents.{agent.name}.{field}", error) from None

    def add_rules(self) -> None:
        """Create the rules of `settings.rules`, once everything else is in place."""
        for name, settings in self.settings.named_rules.items():
            try:
                random = stream(self.seed, "world", f"rules/{name}")
                self.rules[name] = registry.find("rule", settings.type)(settings, self, random)
                self.rules[name].prepare()
                if self.worlds.witness and isinstance(self.rules[name], Kernel):
                    self.worlds.rules[name] = self.rules[name]
            except (Exception, SystemExit) as error:
                raise unfit(f"world.rules.{name}", error) from None

    def remove_bodies(self, names: Iterable[str]) -> None:
        before = copy.copy(self.worlds)  # a removed body can still say how it fared
        for name in filter(self.bodies.__contains__, names):
            self.physics.remove(name)
            self.bodies.pop(name).worlds = before
        self.worlds.keep_bodies([body.row for body in self.bodies.values()])
        for row, body in enumerate(self.bodies.values()):
            body.row = body.rows[0] = row

    def sense(self, body: Body) -> dict[str, Signal]:
        """Return the samples that are due now, by topic."""
        age, samples = self.tick - body.born, {}
        for topic, sensor in body.sensors.items():
            if age % sensor.period == 0:
                samples[topic] = read_sensor(sensor, topic)
        return samples

    def advance(self, steps: int, owners: Iterable[RuleOwner] | None = None) -> None:
        """Move everything, then step the rules of the living in agent order, then the world's.

        `owners` lists the bodies in order, with any team in the place of its members.
        """
        contacts = self._move(steps)
        self.set_tick(self.tick + steps)
        for name, other in sorted(contacts - self.contacts) if contacts else ():
            self.worlds.collisions[self.bodies[name].row] += 1
            self.note(name, "collided", other)
        self.contacts = contacts
        for owner in self.bodies.values() if owners is None else owners:
            owner.step_rules(self.tick)
        for name, rule in self.rules.items():
            if self.tick % rule.period == 0:
                with blaming(f"world.rules.{name}"):
                    rule.step()

    def set_tick(self, tick: int) -> None:
        self.tick = self.worlds.tick[self.index] = tick
        self.worlds.time[self.index] = self.time

    def _move(self, steps: int) -> set[Contact]:
        contacts = self.physics.advance(steps)
        if self.settings.physics == "bullet":
            for body in self.bodies.values():
                if (placement := self.physics.placement(body.name)) is not body.placement:
                    self._follow(body, placement)
        return contacts

    def _follow(self, body: Body, placement: Placement) -> None:
        """Copy a body's pose from PyBullet, and note if it falls over."""
        (x, y, _), (qx, qy, qz, qw) = body.placement = placement
        worlds, row = self.worlds, body.row
        dx, dy = x - worlds.pose.item(row, X), y - worlds.pose.item(row, Y)
        yaw = math.atan2(2 * (qw * qz + qx * qy), 1 - 2 * (qy**2 + qz**2))
        worlds.pose[row] = x, y, yaw, math.cos(yaw), math.sin(yaw)
        if worlds.alive.item(row):
            worlds.distance[row] += math.sqrt(dx * dx + dy * dy)
        lying = 1 - 2 * (qx**2 + qy**2) < (RISEN if body.lying else FALLEN)
        if lying != body.lying and body.agent.servo.type != "rerooting":  # that has no upright
            body.lying, body.fell = lying, True
            self.note(body.name, "fell" if lying else "rose")

    def results(self, body: Body) -> dict[str, Any]:
        (results,) = body_results(self.worlds, body.rows)
        results |= own_results(body, results["ate"])
        with blaming(f"/{body.name}/sensors"):
            for part in (*body.rules.values(), *body.sensors.values()):
                results |= results_of(part)
        return results

    def summary(self) -> dict[str, Any]:
        """Return the world's part of summary.json."""
        summary = {"agents": {name: self.results(body) for name, body in self.bodies.items()}}
        for name, rule in self.rules.items():
            with blaming(f"world.rules.{name}"):
                summary.setdefault("rules", {})[name] = results_of(rule)
        return as_plain_data(summary, "the results of a rule or sensor")

    def spawn(self, document: Any, origin: Origin, add_agents: AddAgents) -> list[str]:
        """Add all or none of what a request describes, and return the names."""
        return spawn(self, document, origin, add_agents)

    def cells(self) -> CellShapes | None:
        """Return the inhabitants that have no bodies, for viewers to draw."""
        return None

    def census(self) -> dict[str, float]:
        """Return a row of population.csv, always with the same keys, or nothing."""
        return {}

    def documents(self) -> dict[str, str]:
        """Return the text of any further files for a run's folder, by name."""
        return {}

    def describe(self, point: tuple[float, float, float], cell: tuple[int, int] | None) -> State:
        """Describe the inhabitant without a body that is nearest a point, or one found before."""
        raise InputError("`at` picks a cell; in this world, name an `agent`")

    def save_population(self) -> State | None:
        """Return the state of the inhabitants that have no bodies."""
        return None

    def restore_population(self, state: Any) -> None:
        """Take up a state that `save_population` returned."""

    def close(self) -> None:
        self.physics.close()
