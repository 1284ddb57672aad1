"""The world holds the ground truth, and advances it by physics and then by rules."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, ClassVar

from animarium.core import limits, registry
from animarium.core.errors import InputError, StageError, brief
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
from animarium.world.geometry import Floats, make_arena, shortest
from animarium.world.interface import Event as Event
from animarium.world.interface import WorldInterface
from animarium.world.objects import Objects
from animarium.world.parts import blaming
from animarium.world.physics import Contact
from animarium.world.spawning import AddAgents, spawn
from animarium.world.terrain import Heightfield


class World(WorldInterface):
    """A world starts empty, and is filled and stepped by the loop. Close it to free its physics."""

    divisible: ClassVar[bool] = True
    """This says whether its agents and its environment can be saved and loaded apart."""

    def __init__(self, settings: WorldSettings, seed: int) -> None:
        super().__init__(settings, seed)
        self.objects = Objects(self)

    @property
    def extinct(self) -> bool:
        """A world is extinct once it has had inhabitants and all of them are dead."""
        return bool(self.bodies) and not any(body.alive for body in self.bodies.values())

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

    def add_heightfield(self, field: Heightfield) -> None:
        self.bullet.add_heightfield(field)
        self.heightfields.append(field)

    def add_items(self, settings: ItemSettings) -> list[str]:
        slots = self.items.add(settings, self.arena, self.poses())
        return [self.items[slot].name for slot in slots]

    def add_bodies(
        self,
        agents: Iterable[AgentSettings],
        reserved: Iterable[Disc] = (),
        poses: Mapping[str, Floats] | None = None,
    ) -> None:
        """Add all or none, at unchecked `poses`, or else where they fit and off `reserved`."""
        agents = list(agents)
        poses = poses or place_bodies(self, agents, reserved)
        try:
            for agent in agents:
                self.add_body(agent, poses[agent.name])
        except InputError:
            for name in poses.keys() & self.bodies.keys():
                self.remove_body(name)
            raise

    def add_body(self, agent: AgentSettings, pose: Floats) -> Body:
        """Add one body wherever it is told to."""
        robot, field = agent.body.robot, "body"
        try:
            self.physics.add(agent.name, robot, pose)
            self.bodies[agent.name] = body = Body(agent, pose, born=self.tick)
            for topic, settings in agent.fitted_sensors.items():
                field, name = topic.replace("/", "."), topic.removeprefix("sensors/")
                link = name if name in robot.solids else robot.root
                random = stream(self.seed, agent.name, topic)
                create = registry.find("sensor", settings.type)
                body.sensors[topic] = sensor = create(settings, self, random, body, link)
                if sensor.Rule:
                    body.rules[topic] = sensor.rule = sensor.Rule(
                        settings, self, random, body, link
                    )
                    sensor.rule.prepare()
                sensor.prepare()
        except Exception as error:
            raise _unfit(f"agents.{agent.name}.{field}", error) from None
        return body

    def add_rules(self) -> None:
        """Create the rules of `settings.rules`, once everything else is in place."""
        for name, settings in self.settings.named_rules.items():
            try:
                random = stream(self.seed, "world", f"rules/{name}")
                self.rules[name] = registry.find("rule", settings.type)(settings, self, random)
                self.rules[name].prepare()
            except Exception as error:
                raise _unfit(f"world.rules.{name}", error) from None

    def remove_body(self, name: str) -> None:
        self.physics.remove(name)
        del self.bodies[name]

    def sense(self, body: Body) -> dict[str, Signal]:
        """Return the samples that are due now, by topic."""
        age, samples = self.tick - body.born, {}
        with blaming(f"/{body.name}/sensors"):
            for topic, sensor in body.sensors.items():
                if age % sensor.period == 0:
                    samples[topic] = signal = sensor.read()
                    if not isinstance(signal, sensor.signal):
                        raise StageError(
                            f"/{body.name}/{topic} failed: read returned {brief(signal)}, not "
                            f"{sensor.signal.__name__}"
                        )
        return samples

    def advance(self, steps: int) -> None:
        """Move everything, then step the rules of the living in agent order, then the world's."""
        contacts = self._move(steps)
        self.tick += steps
        for name, other in sorted(contacts - self.contacts):
            self.bodies[name].collisions += 1
            self.note(name, "collided", other)
        self.contacts = contacts
        for body in self.bodies.values():
            self._follow(body)
        for body in self.bodies.values():
            with blaming(f"/{body.name}/sensors"):
                for rule in body.rules.values():
                    if body.alive and (self.tick - body.born) % rule.period == 0:
                        rule.step()
        for name, rule in self.rules.items():
            if self.tick % rule.period == 0:
                with blaming(f"world.rules.{name}"):
                    rule.step()

    def _move(self, steps: int) -> set[Contact]:
        return self.physics.advance(steps)

    def _follow(self, body: Body) -> None:
        pose = self.physics.pose(body.name).copy()
        dx, dy = (pose[:2] - body.pose[:2]).tolist()
        if self.arena.wraps:
            short_x, short_y = shortest(self.arena, dx, dy)
            body.wrapped = body.wrapped[0] + short_x - dx, body.wrapped[1] + short_y - dy
            dx, dy = short_x, short_y
        if body.alive:
            body.distance += math.sqrt(dx * dx + dy * dy)
        body.pose = pose

    def results(self, body: Body) -> dict[str, Any]:
        end = self.tick if body.died is None else body.died
        ate = Counter(dict.fromkeys((item.kind for item in self.settings.items), 0))
        ate.update(body.ate)
        results = {
            "alive": body.alive,
            "lifespan": (end - body.born) / self.settings.rate,
            "distance": body.distance,
            "ate": dict(ate),
            "collisions": body.collisions,
        }
        if body.visited:
            results["visited"] = sorted(body.visited)
        with blaming(f"/{body.name}/sensors"):
            for part in (*body.rules.values(), *body.sensors.values()):
                results |= part.results()
        return results

    def summary(self) -> dict[str, Any]:
        """Return the world's part of summary.json."""
        summary = {"agents": {name: self.results(body) for name, body in self.bodies.items()}}
        for name, rule in self.rules.items():
            with blaming(f"world.rules.{name}"):
                summary.setdefault("rules", {})[name] = rule.results()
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

    def describe(self, point: tuple[float, float, float]) -> str:
        """Return a text about the inhabitant without a body that is nearest to a point."""
        raise InputError("`at` picks a cell; in this world, name an `agent`")

    def save_population(self) -> State | None:
        """Return the state of the inhabitants that have no bodies."""
        return None

    def restore_population(self, state: Any) -> None:
        """Take up a state that `save_population` returned."""

    def close(self) -> None:
        self.physics.close()


def _unfit(place: str, error: Exception) -> InputError:
    """Return the message for a part that could not be set up."""
    refused = isinstance(error, ValueError)
    return InputError(f"{place}: {error}" if refused else str(StageError(place, error)))
