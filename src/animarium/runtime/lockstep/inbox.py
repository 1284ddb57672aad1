"""An inbox holds the samples that wait to be read, and picks those that are due."""

from collections.abc import Iterable, Mapping

from animarium.core.signals import Signal, restore_signal, save_signal
from animarium.core.state import State
from animarium.runtime.lockstep.wiring import Input, Timing

_NO_SAMPLE = (-1, None)


class Inbox:
    """This keeps two samples per topic, since no producer can be more than one ahead."""

    def __init__(self, inputs: Iterable[Input], born: int, saved: State | None = None) -> None:
        self._inputs = [
            (port.topic, port.period, int(port.timing is Timing.PREVIOUS))
            for port in inputs
            if port.timing is not Timing.FREE
        ]
        self._born = born
        self._newest: dict[str, tuple[int, Signal]] = {}
        self._older: dict[str, tuple[int, Signal]] = {}
        self._commands: dict[str, tuple[int, Signal]] = {}
        for topic, (tick, signal) in (saved or {}).items():
            self.put(topic, int(tick), restore_signal(signal))

    def share(self, other: "Inbox") -> None:
        """Use another inbox's samples from now on, so that one `put` serves both."""
        self._newest, self._older = other._newest, other._older

    def put(self, topic: str, tick: int, signal: Signal) -> None:
        newest = self._newest.get(topic)
        if newest is None or newest[0] < tick:
            if newest is not None:
                self._older[topic] = newest
            self._newest[topic] = tick, signal

    def hold(self, topic: str, expiry: int, command: Signal) -> None:
        """Take an external node's command, which is due at every tick before `expiry`."""
        self._commands[topic] = expiry, command

    def due(self, tick: int) -> dict[str, Signal] | None:
        """Return the inputs for `tick`, or None while one has yet to arrive."""
        inputs = {}
        for topic, period, lag in self._inputs:
            age = tick - lag - self._born
            if age >= 0:
                wanted = self._born + age - age % period
                at, signal = self._newest.get(topic, _NO_SAMPLE)
                if at != wanted:
                    at, signal = self._older.get(topic, _NO_SAMPLE)
                if at != wanted or signal is None:
                    return None
                inputs[topic] = signal
        for topic, (expiry, command) in self._commands.items():
            if tick < expiry:
                inputs[topic] = command
        return inputs

    def samples(self) -> Mapping[str, tuple[int, Signal]]:
        """Return each topic's latest signal, with its tick."""
        return self._newest

    def latest(self) -> dict[str, Signal]:
        return {topic: signal for topic, (_, signal) in self._newest.items()}

    def save(self) -> State:
        return {topic: [at, save_signal(signal)] for topic, (at, signal) in self._newest.items()}
