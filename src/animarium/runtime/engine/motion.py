"""These parts of the engine hand commands to the bodies, and step the physics."""

from collections.abc import Callable, Mapping

import numpy as np

from animarium.core.compiled import compiled
from animarium.core.errors import StageError
from animarium.core.kernels.base import Array, Indices
from animarium.core.kernels.tape import Recordable
from animarium.core.signals import Signals
from animarium.robot.wheels import find_wheels
from animarium.runtime.engine.rows import Part, Rows
from animarium.runtime.engine.topics import Topic
from animarium.scenario.agents import AgentSettings
from animarium.world.planar.physics import command_wheels
from animarium.world.planar.stepping import hold_wheels, step_worlds


@compiled
def _copy_column(array: Array, column: int, due: Indices, bodies: Indices, values: Array) -> None:
    for row in due[1 : due[0]]:
        values[bodies[row]] = array[row, column]


class Commander(Part, Recordable):
    """At every turn this has a team's bodies hold what their servos and controllers last sent."""

    def __init__(
        self, agent: AgentSettings, rows: Rows, bodies: Indices, topics: Mapping[str, Topic]
    ) -> None:
        super().__init__(f"/{agent.name}/servo", 1, rows)
        self._bodies, self._sent = bodies, topics["joint_commands"]
        self._actions = topics.get("actions")
        self._wheels = tuple(f"{wheel}/velocity" for wheel in find_wheels(agent.body.robot)[0])
        self.announce: Callable[[int, Signals], None] | None = None
        """If the rows have a `Body` each, this is told of a row's actions."""
        self.lifelong = False
        """This says that no row begins another life, so only changes need be announced."""
        self._announced: Array | None = None

    def fire(self, tick: int) -> None:
        sent, worlds, rows = self._sent, self.rows.worlds, self.rows
        if sent.from_kernel and sent.form and sent.form.names == self._wheels:
            arrays = sent.array(), worlds.drive, worlds.wheel_speeds, worlds.speeds
            self.invoke(hold_wheels, self._bodies, rows.due, *arrays, then=self._refuse)
        else:
            for row in rows.listed:
                command_wheels(worlds, int(self._bodies[row]), sent.signal(row))
        if self._actions:
            self.share_actions()
            for row in self._news() if self.announce and self._actions.tick == tick else ():
                if self.announce and isinstance(actions := self._actions.signal(row), Signals):
                    self.announce(row, actions)

    def _news(self) -> list[int]:
        """Return the live rows whose actions may differ from those that were last announced."""
        sent, rows, before = self._actions, self.rows, self._announced
        if not (self.lifelong and sent and sent.from_kernel):
            return rows.listed
        self._announced = now = sent.array().copy()
        changed = before is None or (now != before).any(axis=1)
        return list(np.flatnonzero(rows.live & changed).tolist())

    def forget_tape(self) -> None:
        super().forget_tape()
        self.share_actions()  # a kernel may have asked for another action

    def _refuse(self, _: bool) -> None:
        raise StageError(f"{self.name} sent a wheel speed that is not finite")

    def share_actions(self) -> None:
        """Put the actions that kernels read into the worlds' arrays."""
        sent, rows = self._actions, self.rows
        if not (sent and sent.form and isinstance(sent.form.blank, Signals)):
            return
        for name, values in rows.worlds.actions.items():
            if not sent.from_kernel:
                for row in rows.listed:
                    values[self._bodies[row]] = (sent.signal(row) or Signals()).get(name)
            elif name in sent.form.names:
                column = sent.form.names.index(name)
                self.invoke(_copy_column, sent.array(), column, rows.due, self._bodies, values)

    def steady_source(self) -> Recordable | None:
        sent, actions = self._sent, self._actions
        wheels = sent.steady and sent.form and sent.form.names == self._wheels
        return self if wheels and (not actions or (actions.steady and not self.announce)) else None


class Stepper(Part, Recordable):
    """This takes one turn's physics steps in every running world."""

    def __init__(self, rows: Rows, steps: int) -> None:
        super().__init__("the physics", 1, rows)
        self._steps = steps

    def fire(self, tick: int) -> None:
        step_worlds(self.rows.worlds, self._steps, self.rows.worlds.collisions, self)

    def steady_source(self) -> Recordable | None:
        return self
