"""This module connects to PyBullet and keeps it from printing."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from animarium.core.errors import InputError
from animarium.core.system import flush_c_streams
from animarium.robot.description import Robot, Transform
from animarium.world.bullet.urdf import prepared


@contextmanager
def _silenced() -> Iterator[None]:
    """Silence the process's output, since PyBullet prints from C, past `sys.stdout`."""
    sys.stdout.flush()
    sys.stderr.flush()
    originals = {stream: os.dup(stream) for stream in (1, 2)}
    with Path(os.devnull).open("w") as nowhere:
        try:
            for stream in originals:
                os.dup2(nowhere.fileno(), stream)
            yield
        finally:
            flush_c_streams()
            for stream, original in originals.items():
                os.dup2(original, stream)
                os.close(original)


with _silenced():
    import pybullet as pybullet


def as_transform(position: Any, orientation: Any) -> Transform:
    (x, y, z), turn = position, pybullet.getMatrixFromQuaternion(orientation)
    return np.array((*turn[:3], x, *turn[3:6], y, *turn[6:], z, 0, 0, 0, 1), float).reshape(4, 4)


_spares: list[int] = []


def keep_spares(count: int) -> None:
    """Open connections that clients borrow. Each takes 30 MB, which forked processes then share."""
    _spares.extend(pybullet.connect(pybullet.DIRECT) for _ in range(count))


class BulletClient:
    """A client calls PyBullet's functions on a connection of its own."""

    def __init__(self) -> None:
        self._borrowed = bool(_spares)
        self._id = _spares.pop() if _spares else pybullet.connect(pybullet.DIRECT)

    def close(self) -> None:
        if not self._borrowed:
            self.disconnect()
        elif self._id not in _spares:
            # `resetSimulation` would make its pools anew, and they would no longer be shared.
            for body in [self.getBodyUniqueId(index) for index in range(self.getNumBodies())][::-1]:
                self.removeBody(body)
            _spares.append(self._id)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = partial(getattr(pybullet, name), physicsClientId=self._id)
        setattr(self, name, function)
        return function

    def load(
        self,
        robot: Robot,
        position: Any,
        orientation: Any,
        rate: int = 0,
        visible: bool = False,
    ) -> int:
        """Load a body with its root link's frame at the given place, to be stepped at `rate`."""
        flags = pybullet.URDF_USE_INERTIA_FROM_FILE | pybullet.URDF_USE_IMPLICIT_CYLINDER
        with tempfile.TemporaryDirectory() as folder, _silenced():
            (file := Path(folder, "body.urdf")).write_bytes(prepared(robot, rate, visible))
            try:
                options = {"flags": flags, "useFixedBase": robot.anchored}
                return int(self.loadURDF(str(file), position, orientation, **options))
            except pybullet.error:
                raise InputError(
                    "PyBullet cannot load this URDF; check its <inertial> and <limit> elements"
                ) from None
