"""A grip welds a link to what it touches, by a constraint of bounded force."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from animarium.core.state import State
from animarium.world.bullet.body import ROOT, BulletBody
from animarium.world.bullet.client import BulletClient, pybullet
from animarium.world.bullet.objects import BulletObjects

LIFT = 0.004
"""A held object rises by this many metres, so that the floor neither carries nor drags it."""


class _Grip(NamedTuple):
    constraint: int
    held: str
    frame: Any
    """Position and orientation: of an object in the link's inertial frame, else of that frame in
    the map."""
    force: float


class BulletGrips:
    def __init__(
        self, bullet: BulletClient, bodies: Mapping[str, BulletBody], objects: BulletObjects
    ) -> None:
        self._bullet, self._bodies, self._objects = bullet, bodies, objects
        self._grips: dict[tuple[str, str], _Grip] = {}

    def held(self, name: str, link: str) -> str | None:
        return grip.held if (grip := self._grips.get((name, link))) else None

    def close(self, name: str, link: str, held: str, force: float) -> None:
        """Hold an object, or hold on to anything else, as it lies now."""
        bullet, body = self._bullet, self._bodies[name]
        if body.links[link] == ROOT:
            frame = bullet.getBasePositionAndOrientation(body.id)
        else:
            frame = bullet.getLinkState(body.id, body.links[link], computeForwardKinematics=1)[:2]
        if held in self._objects.ids:
            (x, y, z), turned = bullet.getBasePositionAndOrientation(self._objects.ids[held])
            to_link = bullet.invertTransform(*frame)
            frame = bullet.multiplyTransforms(*to_link, (x, y, z + LIFT), turned)
        self._weld(name, link, held, frame, force)

    def _weld(self, name: str, link: str, held: str, frame: Any, force: float) -> None:
        body, here = self._bodies[name], ((0, 0, 0), (0, 0, 0, 1))
        other = self._objects.ids.get(held, -1)
        near, far = (here, frame) if other < 0 else (frame, here)
        constraint = self._bullet.createConstraint(
            *(body.id, body.links[link], other, -1, pybullet.JOINT_FIXED, (0, 0, 0)),
            *(near[0], far[0], near[1], far[1]),
        )
        self._bullet.changeConstraint(constraint, maxForce=force)
        self._grips[name, link] = _Grip(constraint, held, frame, force)
        if other >= 0:
            self._objects.let_sleep(held, False)

    def open(self, name: str, link: str) -> None:
        if grip := self._grips.pop((name, link), None):
            self._bullet.removeConstraint(grip.constraint)
            if grip.held in self._objects.ids:
                self._objects.let_sleep(grip.held, True)

    def forget(self, name: str) -> None:
        """Open every grip of, or on, something that is about to be removed."""
        for holder, grip in list(self._grips.items()):
            if name in (holder[0], grip.held):
                self.open(*holder)

    def save(self, name: str) -> State:
        return {link: grip[1:] for (holder, link), grip in self._grips.items() if holder == name}

    def restore(self, name: str, state: State) -> None:
        for link, (held, frame, force) in state.items():
            self._weld(name, link, held, frame, force)
