"""The ground truth: bodies, items, obstacles and objects, and the count of physics steps."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

import numpy as np

from animarium.core import limits, registry
from animarium.core.errors import AnimariumError, InputError, StageError
from animarium.core.seeds import stream, stream_seed
from animarium.core.settings import Origin
from animarium.core.shapes import CellShapes
from animarium.core.signals import JointState, Signal
from animarium.core.state import State
from animarium.scenario.agents import AgentSettings
from animarium.scenario.world import ItemSettings, Obstacle, WorldSettings
from animarium.world.body import Body, Sensor
from animarium.world.body_placing import Disc, place_bodies
from animarium.world.geometry import Floats, make_arena, shortest
from animarium.world.items import Items, use_up
from animarium.world.objects import Objects
from animarium.world.physics import Contact, make_physics
from animarium.world.spawning import AddAgents, spawn
from animarium.world.terrain import Heightfield
from animarium.world.walls import walls

if TYPE_CHECKING:
    from animarium.world.bullet.physics import BulletPhysics


class Event(NamedTuple):
    tick: int
    agent: str
    event: str
    detail: str


class World:
    """Starts empty. Close it to release its physics."""

    divisible: ClassVar[bool] = True
    """Whether its agents and its environment can be saved and loaded apart."""

    def __init__(self, settings: WorldSettings, seed: int) -> None:
        self.settings = settings
        self.seed = seed
        self.tick = 0
        self.items = Items(settings, stream_seed(seed, "world", "items"))
        self.obstacles: dict[str, Obstacle] = {}
        self.heightfields: list[Heightfield] = []
        self.arena = make_arena(settings, ())
        self.bodies: dict[str, Body] = {}
        self.contacts: set[Contact] = set()
        self.events: list[Event] = []
        """What has happened since they were last taken."""
        self.physics = make_physics(settings)
        self.objects = Objects(self)
        self.walls = walls(settings)

    @property
    def bullet(self) -> "BulletPhysics":
        """The physics, for what only PyBullet can do."""
        if self.settings.physics != "bullet":
            raise InputError("it needs physics: bullet")
        return cast("BulletPhysics", self.physics)

    @property
    def time(self) -> float:
        """Episode time in seconds."""
        return self.tick / self.settings.rate

    @property
    def hills(self) -> list[Heightfield]:
        """All of the ground that is not flat, for viewers to draw."""
        return self.heightfields

    @property
    def extinct(self) -> bool:
        """Whether it has had inhabitants and all of them are dead."""
        return bool(self.bodies) and not any(body.alive for body in self.bodies.values())

    def poses(self) -> Floats:
        return np.array([body.pose for body in self.bodies.values()]).reshape(-1, 5)

    def note(self, agent: str, event: str, detail: str = "") -> None:
        self.events.append(Event(self.tick, agent, event, detail))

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
                sensor = registry.find("sensor", settings.type)
                body.sensors[topic] = sensor(settings, link, body, self, random)
        except ValueError as error:
            raise InputError(f"agents.{agent.name}.{field}: {error}") from None
        return body

    def remove_body(self, name: str) -> None:
        self.physics.remove(name)
        del self.bodies[name]

    def sense(self, body: Body) -> dict[str, Signal]:
        """The samples that are due now, by topic."""
        with _blaming(body):
            return {topic: sensor.read() for topic, sensor in self._due(body)}

    def _due(self, body: Body) -> list[tuple[str, Sensor[Any]]]:
        age = self.tick - body.born
        return [
            (topic, sensor) for topic, sensor in body.sensors.items() if not age % sensor.period
        ]

    def advance(self, steps: int) -> None:
        """Move everything, then let the living act in agent order."""
        contacts = self._move(steps)
        self.tick += steps
        for name, other in sorted(contacts - self.contacts):
            self.bodies[name].collisions += 1
            self.note(name, "collided", other)
        self.contacts = contacts
        for body in self.bodies.values():
            self._follow(body)
        for body in self.bodies.values():
            with _blaming(body):
                for _, sensor in self._due(body):
                    if body.alive:
                        sensor.interact()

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

    def count_meal(self, body: Body, kind: str) -> None:
        body.ate[kind] += 1
        self.note(body.name, "ate", kind)

    def visit(self, body: Body, name: str) -> None:
        """It fixates something with both eyes, or touches it with a hand."""
        if body.visited[-1:] != [name]:
            body.visited = [*(earlier for earlier in body.visited if earlier != name), name]
            self.note(body.name, "visited", name)

    def take(self, slot: int, amount: float = math.inf) -> float:
        """Consume an item, or some of it, and return how much that was."""
        items = self.items
        left = float(items.magnitude[slot])
        if amount < left:
            items.magnitude[slot] -= amount
            return amount
        respawn = self.settings.kinds[items[slot].kind].respawn
        use_up(items.layout, slot, respawn, self.arena, self.poses())
        items.magnitude[slot] = items.full_magnitude[slot]
        items.changed.add(slot)
        return left

    def kill(self, body: Body, cause: str) -> None:
        """The body stops, and stays where it is."""
        body.died = self.tick
        names = self.physics.joints(body.name).names
        self.physics.command(body.name, JointState(names, velocity=[0] * len(names)))
        self.note(body.name, "died", cause)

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
        for sensor in body.sensors.values():
            results |= sensor.results()
        return results

    def summary(self) -> dict[str, Any]:
        """Return the world's part of summary.json."""
        return {"agents": {name: self.results(body) for name, body in self.bodies.items()}}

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


@contextmanager
def _blaming(body: Body) -> Iterator[None]:
    try:
        yield
    except AnimariumError:
        raise
    except Exception as error:
        raise StageError(f"/{body.name}/sensors", error) from error
