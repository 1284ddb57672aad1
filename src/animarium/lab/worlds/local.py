"""A local world runs in this process on the `direct` transport, and is reached with no ROS."""

import math
import time
from collections.abc import Sequence
from typing import Any

from animarium.core.errors import InputError
from animarium.runtime.client import Reply, WorldClient
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.session import Session
from animarium.runtime.simulation import Observer, Simulation
from animarium.viz.live_world import LatestScene, LiveWorld, StampedEvent
from animarium.viz.scene import Cells
from animarium.viz.world_scene import FIELDS_SHOWN, WorldScene
from animarium.world.world import Event


class LocalWorld(LiveWorld, Observer):
    def __init__(self, session: Session) -> None:
        transport = session.simulation.transport
        assert isinstance(transport, DirectTransport)
        self.reader, self.client = LatestScene(), WorldClient(session, transport.wake)
        self.frame_seconds = 1.0
        """A moving scene is made anew this often, in wall time."""
        self._session, self._scene, self._made_at = session, WorldScene(session), 0.0
        self._shown: tuple[Any, ...] = ()
        self._make_scene()

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        for tick, *rest in events:
            self.reader.note(StampedEvent(tick / simulation.world.settings.rate, *rest))
        if time.monotonic() >= self._made_at + self.frame_seconds and self._moment != self._shown:
            self._make_scene()

    @property
    def _moment(self) -> tuple[Any, ...]:
        return self._session.simulation.world.tick, self._session.paused

    def _make_scene(self) -> None:
        self._made_at, self._shown, layout = time.monotonic(), self._moment, self._scene.layout()
        frame = self._scene.frame(with_fields=len(layout.agents) <= FIELDS_SHOWN)
        cells = self._scene.cells() or Cells()
        self.reader.layout, self.reader.frame, self.reader.cells = layout, frame, cells

    def await_frame(self) -> None:
        self.client.run(self._make_scene)

    def request(self, service: str, **fields: Any) -> Reply:
        reply = self.client.call(service, *fields.values())
        if not reply.success:
            raise InputError(reply.message)
        if service not in ("inspect", "save"):
            self.await_frame()
        return reply

    def set_speed(self, speed: float) -> None:
        self.client.run(lambda: self._session.set_speed(speed or math.inf))
