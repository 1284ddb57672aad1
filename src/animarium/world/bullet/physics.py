"""This back end simulates rigid bodies in PyBullet."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.signals import JointState
from animarium.core.state import State
from animarium.robot.description import IDENTITY, Robot, Transform
from animarium.scenario.world import GRAVITY, Obstacle, WorldSettings
from animarium.world.bullet.body import BulletBody
from animarium.world.bullet.client import BulletClient, pybullet
from animarium.world.bullet.grips import BulletGrips
from animarium.world.bullet.objects import BulletObjects
from animarium.world.bullet.sight import Rays, Sight
from animarium.world.bullet.solids import NOTHING
from animarium.world.geometry import COS, Floats, make_pose
from animarium.world.physics import Contact, Placement
from animarium.world.terrain import Heightfield
from animarium.world.walls import walls

SOLVER_ITERATIONS = 20
RAY_LEAD = 0.005
"""Rays start this far inside the body, since one that starts inside a wall would miss it."""
SKIN = 0.001
"""Two surfaces touch when they are within this many metres."""
LONG_TURN = 4
"""Contacts are slow to list, and most are with the ground. So within a turn of this many steps
only those of things that are near each other are listed, and all of them after its last step."""
SPEEDUP = GRAVITY / 2
"""A wheeled body is taken to gain at most this many metres per second in a second."""
APART = 100.0
GROUND, WALL = "ground", "wall"


class Touch(NamedTuple):
    link: str
    other: str
    force: float
    """This is the force along the normal, in newtons."""
    point: tuple[float, float, float]


class BulletPhysics:
    def __init__(self, settings: WorldSettings) -> None:
        self._bullet = bullet = BulletClient()
        bullet.setGravity(0, 0, -GRAVITY)
        bullet.setPhysicsEngineParameter(
            fixedTimeStep=1 / settings.rate,
            numSolverIterations=SOLVER_ITERATIONS,
            deterministicOverlappingPairs=1,
            enableFileCaching=0,
        )
        self._rate = settings.rate
        self.bodies: dict[str, BulletBody] = {}
        self.near_things: Collection[str] = ()
        """In the last step these were at, or very near, something other than the ground."""
        self._obstacles: dict[str, int] = {}
        self._recalled: dict[str, list[Touch]] = {}
        """A restored body has no contacts until the next step, so its last are kept here."""
        ground = bullet.createMultiBody(0, bullet.createCollisionShape(pybullet.GEOM_PLANE))
        bullet.changeDynamics(ground, -1, lateralFriction=1)
        self._grounds, self._sight = {ground}, Sight(bullet, ground)
        self.names = {ground: GROUND}
        """This maps PyBullet's ids to our names."""
        self.wall_shades = {self._add_box(WALL, wall): wall.shade for wall in walls(settings)}
        self.objects = BulletObjects(bullet, self.names, self._sight)
        self.grips = BulletGrips(bullet, self.bodies, self.objects)

    def _add_box(self, name: str, box: Obstacle) -> int:
        half = [side / 2 for side in box.size]
        shape = self._bullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=half)
        box_id = int(self._bullet.createMultiBody(0, shape, basePosition=box.centre))
        self.names[box_id] = name
        self._sight.add_box(box_id, box)
        return box_id

    def add_heightfield(self, field: Heightfield) -> None:
        """Add hills, which count as ground."""
        (rows, columns), heights = field.heights.shape, field.heights
        shape = self._bullet.createCollisionShape(
            pybullet.GEOM_HEIGHTFIELD,
            meshScale=(field.length / (rows - 1), field.width / (columns - 1), 1),
            heightfieldData=heights.T.ravel().tolist(),
            numHeightfieldRows=rows,
            numHeightfieldColumns=columns,
        )
        centre = field.x, field.y, (heights.min() + heights.max()) / 2  # as PyBullet centres it
        ground = self._bullet.createMultiBody(0, shape, basePosition=centre)
        self._bullet.changeDynamics(ground, -1, lateralFriction=1)
        self.names[ground] = GROUND
        self._grounds.add(ground)
        self._sight.add_hills(ground, field)

    def set_obstacles(self, obstacles: Mapping[str, Obstacle]) -> None:
        for name in [name for name in self._obstacles if name not in obstacles]:
            self._discard(self._obstacles.pop(name))
        for name, box in obstacles.items():
            if name not in self._obstacles:
                self._obstacles[name] = self._add_box(name, box)

    def _discard(self, body_id: int) -> None:
        self.grips.forget(self.names.pop(body_id))
        self._sight.remove(body_id)
        self._bullet.removeBody(body_id)

    def add(self, name: str, robot: Robot, pose: Floats) -> None:
        self.bodies[name] = body = BulletBody(self._bullet, name, robot, pose, self._rate)
        self.names[body.id] = name
        self._sight.add_body(body)

    def remove(self, name: str) -> None:
        if name in self.bodies:  # it is absent if it could not be added
            self._discard(self.bodies.pop(name).id)
            self._recalled.pop(name, None)

    def stand(self, name: str, pose: Floats) -> None:
        self.bodies[name].stand(pose)

    def command(self, name: str, joints: JointState) -> None:
        self.bodies[name].motors.command(joints)

    def advance(self, steps: int) -> set[Contact]:
        bullet, grounds, bodies = self._bullet, self._grounds, self.bodies.values()
        self._recalled.clear()
        # Objects rest on many points, which are slow to list.
        everything = [(body.id,) for body in bodies] if self.objects.ids else [()]
        likely = self._likely_contacts(steps) if steps >= LONG_TURN else ()
        driven: Iterable[BulletBody] = bodies
        touching: set[Contact] = set()
        near: set[Contact] = set()
        for left in reversed(range(steps)):
            for body in driven:
                body.apply_forces()
            bullet.stepSimulation()
            for body in driven if left else bodies:
                body.forget()
            driven = [body for body in driven if body.pushed] if left else ()
            near.clear()
            for query in likely if left and steps >= LONG_TURN else everything:
                for point in bullet.getContactPoints(*query):
                    if point[2] not in grounds and point[1] not in grounds:
                        near.add(pair := (self.names[point[1]], self.names[point[2]]))
                        if point[9] > 0:  # the normal force
                            touching.add(pair)
        self.near_things = {name for pair in near for name in pair} if near else ()
        if not touching:
            return touching
        both_ways = touching | {(second, first) for first, second in touching}
        return {contact for contact in both_ways if contact[0] in self.bodies}

    def _likely_contacts(self, steps: int) -> set[tuple[int, ...]]:
        """Return the pairs of ids that may meet in some steps, and bodies that may meet any."""
        queries, seconds = set[tuple[int, ...]](), steps / self._rate
        for body in self.bodies.values():
            if not body.rolls:
                queries.add((body.id,))
                continue
            # Of two that close on each other, the faster goes at least half of the way.
            way = 2 * seconds * (math.hypot(*body.velocity()[0]) + SPEEDUP * seconds / 2)
            (x, y, z), reach = body.placement()[0], body.robot.radius + way
            up = body.robot.height + way
            near = self._bullet.getOverlappingObjects(
                (x - reach, y - reach, z - up), (x + reach, y + reach, z + up)
            )
            others = {other for other, _ in near or ()} - self._grounds - {body.id}
            queries |= {(min(body.id, other), max(body.id, other)) for other in others}
        return queries

    def touches(self, name: str, link: str | None = None) -> list[Touch]:
        """Return where a body or one link touched something in the last step, the ground too."""
        if name in self._recalled:
            return [touch for touch in self._recalled[name] if link in (None, touch.link)]
        body = self.bodies[name]
        only = {} if link is None else {"linkIndexA": body.links[link]}
        return [
            Touch(body.link_names[point[3]], self.names[point[2]], point[9], point[5])
            for point in self._bullet.getContactPoints(body.id, **only)
            if point[8] <= SKIN and point[2] in self.names
        ]

    def placement(self, name: str) -> Placement:
        return self.bodies[name].placement()

    def positions(self) -> Floats:
        return np.array([body.placement()[0] for body in self.bodies.values()]).reshape(-1, 3)

    def pose(self, name: str) -> Floats:
        (x, y, _), (qx, qy, qz, qw) = self.placement(name)
        return make_pose(x, y, math.atan2(2 * (qw * qz + qx * qy), 1 - 2 * (qy**2 + qz**2)))

    def velocity(self, name: str) -> tuple[float, float, float]:
        body = self.bodies[name]
        of_centre, spin = body.velocity()
        centre, _ = body.centre()
        x, y, _ = np.add(
            of_centre, np.cross(spin, np.subtract(body.placement()[0], centre))
        ).tolist()
        turn = float(spin[2])
        cos, sin = self.pose(name)[COS:].tolist()
        return x * cos + y * sin, y * cos - x * sin, turn

    def joints(self, name: str) -> JointState:
        return self.bodies[name].motors.measure()

    def rays(self, name: str, link: str, room: int, mount: Transform = IDENTITY) -> Rays:
        """Return room for this many rays from a mount on one of a body's links."""
        return Rays(self._sight, self.bodies[name], link, mount, room)

    def cast(self, name: str, z: float, directions: Floats, reach: float) -> NDArray[np.float32]:
        body = self.bodies[name]
        position, orientation = self.placement(name)
        rotation = np.reshape(self._bullet.getMatrixFromQuaternion(orientation), (3, 3))
        origin, rays = position + z * rotation[:, 2], directions @ rotation[:, :2].T
        ranges = np.full(len(rays), np.inf, np.float32)
        starts = dict.fromkeys(range(len(rays)), body.robot.radius - RAY_LEAD)
        while starts:
            chosen, near = rays[list(starts)], np.array(list(starts.values()))[:, None]
            hits = self._bullet.rayTestBatch(origin + chosen * near, origin + chosen * reach)
            again = {}
            for (ray, start), (hit, _, fraction, *_) in zip(starts.items(), hits, strict=True):
                distance = start + fraction * (reach - start)
                if hit == body.id and distance + RAY_LEAD < reach:
                    again[ray] = distance + RAY_LEAD
                elif hit not in (NOTHING, body.id, *self._grounds):
                    ranges[ray] = distance
            starts = again
        return ranges

    def save(self, name: str) -> State:
        return self.bodies[name].save() | {
            "grips": self.grips.save(name),
            "touches": list(map(list, self.touches(name))),
            "near": name in self.near_things,
        }

    def restore(self, name: str, state: State) -> None:
        self.bodies[name].restore(state)
        self.grips.restore(name, state.get("grips", {}))
        links = self.bodies[name].links
        self._recalled[name] = [
            Touch(link, str(other), float(force), (float(x), float(y), float(z)))
            for link, other, force, (x, y, z) in state.get("touches", ())
            if link in links and other in self.names.values()
        ]
        self.near_things = {*self.near_things, *[name] * bool(state.get("near"))}

    def renew(self) -> None:
        """Forget what a save cannot hold, which leaves the physics as a restored one would be."""
        bodies = {name: self.save(name) for name in self.bodies}
        objects = {name: self.objects.save(name) for name in self.objects.ids}
        for name in bodies:
            self.grips.forget(name)
        ids = (*(body.id for body in self.bodies.values()), *self.objects.ids.values())
        for number, own in enumerate(ids, 1):  # far apart, where their contacts lapse
            self._bullet.resetBasePositionAndOrientation(own, (0, 0, APART * number), (0, 0, 0, 1))
        self._bullet.performCollisionDetection()
        for name, placed in objects.items():
            self.objects.restore(name, placed)
        for name, state in bodies.items():
            self.restore(name, state)

    def close(self) -> None:
        self._bullet.close()
