"""The `direct` transport calls the stages in this process, with no ROS."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import Any

from animarium.core.errors import InputError, RunError, brief, unknown
from animarium.core.signals import Signal
from animarium.core.stage import Stage
from animarium.core.state import State
from animarium.runtime.lockstep.runner import StageRunner
from animarium.runtime.lockstep.transport import Change, Link, Samples
from animarium.runtime.lockstep.wiring import Timing


class DirectTransport:
    def __init__(self) -> None:
        self._links: dict[str, Link] = {}
        self._changes: list[Change] = []
        self._runners: dict[str, dict[str, StageRunner]] = {}
        """The runners are listed by agent and then by role."""
        self._woken = Event()

    def begin(self, links: Sequence[Link], physics_rate: int) -> None:
        self.remove(list(self._links))
        self.add(links)

    def add(self, links: Sequence[Link]) -> None:
        for link in links:
            name = link.body.name
            for stage in link.wiring.stages:
                if stage.external and stage.inputs:
                    raise InputError(f"agents.{name}.{stage.role}: lockstep needs a ROS transport")
            stages = link.wiring.own_stages
            self._runners[name] = {node.role: StageRunner(node, link.spec) for node in stages}
            self._links[name] = link
            for runner in self._runners[name].values():
                runner.inbox.share(link.inbox)

    def remove(self, agents: Sequence[str]) -> None:
        for name in agents:
            self._links.pop(name, None)
            self._runners.pop(name, None)

    def exchange(self, tick: int, samples: Samples) -> Samples:
        commands = {}
        for name in samples:  # the world has put them in the inbox that its stages share
            for runner in self._runners[name].values():
                if runner.next_tick == tick:
                    runner.fire()
            if (due := self._links[name].inbox.due(tick)) is None:
                raise RunError(f"the stages of {name} lack an input at tick {tick}")
            commands[name] = due
        return commands

    def perceive(self, name: str, tick: int) -> None:
        """Fire an agent's perception ahead of the exchange, which then fires only the rest."""
        if (runner := self._runners[name]["perception"]).next_tick == tick:
            runner.fire()

    def runners(self, name: str) -> Mapping[str, StageRunner]:
        """Return an agent's runners, by role."""
        return self._runners[name]

    def stage(self, name: str, role: str) -> Stage[Any]:
        if role not in self._runners[name]:
            raise InputError(unknown(f"stage of {name}", role, self._runners[name]))
        return self._runners[name][role].stage

    def hold(self, name: str, tick: int, topic: str, command: Signal) -> None:
        """Give a command to the stages that would otherwise hear it from an external node."""
        heard = [
            (port, runner)
            for runner in self._runners[name].values()
            for port in runner.node.inputs
            if port.timing is Timing.FREE
        ]
        link = self._links[name]
        kinds = {port.topic: port.signal for port, _ in heard}
        kinds |= {port.topic: port.signal for port in link.wiring.unawaited}
        if topic not in kinds:
            raise InputError(f"{unknown('command', topic, kinds)}; its controller must be external")
        if not isinstance(command, kinds[topic]):
            raise InputError(f"{topic}: found {brief(command)}; should be {kinds[topic].__name__}")
        for port, runner in heard:
            if port.topic == topic:
                runner.hold(topic, command)
        if topic == "actions":
            link.inbox.hold(topic, tick + link.spec.watchdog, command)

    def save(self) -> dict[str, dict[str, State]]:
        return {
            name: {role: runner.save() for role, runner in runners.items()}
            for name, runners in self._runners.items()
        }

    def inspect(self, agent: str) -> dict[str, State]:
        return {role: runner.inspect() for role, runner in self._runners[agent].items()}

    def configure(self, change: Change) -> None:
        stage = self._runners[change.agent][change.role].stage
        stage.settings = stage.settings.changed(**change.values)
        self._changes.append(change)

    def take_changes(self) -> list[Change]:
        changes, self._changes = self._changes, []
        return changes

    def idle(self, seconds: float) -> None:
        if self._woken.wait(seconds):
            self._woken.clear()

    def wake(self) -> None:
        """Cut short the present or the next `idle`, from any thread."""
        self._woken.set()
