"""This module holds the loose prisms in PyBullet."""

from typing import Any

from animarium.scenario.prisms import HEIGHT, Prism, corners
from animarium.world.bullet.client import BulletClient, pybullet
from animarium.world.bullet.sight import Sight

FRICTION = 0.2
"""Friction is low enough that a push slides the narrowest prism and does not topple it."""
TIPPING_INERTIA = 0.03
"""This inertia about the level axes (kg·m² per kg) is made large, so that no blow topples one."""
MARGIN = 0.001
"""PyBullet grows a hull by this much."""


class BulletObjects:
    def __init__(self, bullet: BulletClient, names: dict[int, str], sight: Sight) -> None:
        self._bullet, self._names, self._sight = bullet, names, sight
        self.ids: dict[str, int] = {}
        self._shapes: dict[tuple[str, float], int] = {}

    def _shape(self, prism: Prism) -> int:
        """Return a collision shape. It is shared, since removing a body never frees its shape."""
        if (key := (prism.shape, prism.size)) not in self._shapes:
            size: dict[str, Any] = {"radius": prism.radius, "height": HEIGHT}
            kind = pybullet.GEOM_CYLINDER
            if prism.shape != "circle":
                outline = corners(prism.shape, prism.size - 2 * MARGIN, 0, 0, 0).tolist()
                levels = (MARGIN - HEIGHT / 2, HEIGHT / 2 - MARGIN)
                kind = pybullet.GEOM_MESH
                size = {"vertices": [(x, y, z) for x, y in outline for z in levels]}
            self._shapes[key] = self._bullet.createCollisionShape(kind, **size)
        return self._shapes[key]

    def add(self, name: str, prism: Prism, x: float, y: float, yaw: float) -> None:
        bullet = self._bullet
        self.ids[name] = body = bullet.createMultiBody(
            prism.mass,
            self._shape(prism),
            basePosition=(x, y, HEIGHT / 2),
            baseOrientation=bullet.getQuaternionFromEuler((0, 0, yaw)),
            useMaximalCoordinates=True,
        )
        self._names[body] = name
        self._sight.add_prism(body, prism)
        spin = prism.size**2 / {"circle": 8, "square": 6, "triangle": 12}[prism.shape]
        bullet.changeDynamics(
            body,
            -1,
            mass=prism.mass,
            localInertiaDiagonal=[prism.mass * i for i in (TIPPING_INERTIA, TIPPING_INERTIA, spin)],
            lateralFriction=FRICTION,
            linearDamping=0,
            angularDamping=0,
        )
        self.let_sleep(name, True)
        # Awake, it would creep by millimetres while PyBullet finds its contacts with the ground.
        bullet.changeDynamics(body, -1, activationState=pybullet.ACTIVATION_STATE_SLEEP)

    def let_sleep(self, name: str, allowed: bool) -> None:
        """Let an object sleep. At rest it then costs no time, but only a collision wakes it."""
        states = (
            [pybullet.ACTIVATION_STATE_ENABLE_SLEEPING]
            if allowed
            else [pybullet.ACTIVATION_STATE_DISABLE_SLEEPING, pybullet.ACTIVATION_STATE_WAKE_UP]
        )
        for state in states:
            self._bullet.changeDynamics(self.ids[name], -1, activationState=state)

    def remove(self, name: str) -> None:
        del self._names[self.ids[name]]
        self._sight.remove(self.ids[name])
        self._bullet.removeBody(self.ids.pop(name))

    def pose(self, name: str) -> tuple[float, float, float]:
        (x, y, _), turned = self._bullet.getBasePositionAndOrientation(self.ids[name])
        return x, y, self._bullet.getEulerFromQuaternion(turned)[2]

    def save(self, name: str) -> list[Any]:
        body = self.ids[name]
        return [
            self._bullet.getBasePositionAndOrientation(body),
            self._bullet.getBaseVelocity(body),
        ]

    def restore(self, name: str, state: list[Any]) -> None:
        placement, velocity = state
        self._bullet.resetBasePositionAndOrientation(self.ids[name], *placement)
        self._bullet.resetBaseVelocity(self.ids[name], *velocity)
        if any(map(any, velocity)):
            self._bullet.changeDynamics(
                self.ids[name], -1, activationState=pybullet.ACTIVATION_STATE_WAKE_UP
            )
