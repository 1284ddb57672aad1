"""A kernel stage computes on rows of arrays, and serves a live run by computing on one."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from animarium.core.errors import brief
from animarium.core.kernels.base import Array, Kernel, seed_of
from animarium.core.kernels.forms import Form
from animarium.core.signals import Signal
from animarium.core.stage import Anatomy, OwnSettings, Stage
from animarium.core.state import State


class KernelStage(Kernel, Stage[OwnSettings]):
    """This stage defines `kernel` in place of `step`, and sets itself up in `prepare`."""

    names: dict[str, Sequence[str]] = {}
    """These are each topic's columns. Give those of outputs; the inputs' are added for you."""
    genomes: Array | None = None
    """While it evolves, each row has a genome of its own here, in place of the settings'."""

    def __init__(
        self, settings: OwnSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.allot([seed_of(random)])
        self.forms: dict[str, Form] = {}
        self.output_forms: dict[str, Form] = {}
        """These are empty until `connect`, since the inputs' columns come with their signals."""
        self._waiting: State = {}

    def prepare(self) -> None:
        """Make the arrays. Raise ValueError if the inputs in `self.names` do not fit."""

    def start(self) -> None:
        """Begin the lives of the live rows, whose `state` is as `prepare` left it."""

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        """Return each output as an array of rows by columns, from inputs of that kind."""
        raise NotImplementedError

    def set_up(self) -> None:
        """Call `prepare`. A base class overrides this to make arrays of its own first."""
        self.prepare()

    def redraw(self) -> None:
        """Draw again whatever `set_up` drew, for live rows that begin another life."""

    def adopt(self, singles: Sequence[Self]) -> None:
        """Take what `set_up` needs from stages of one row each, whose work this takes over."""

    def connect(self, forms: Mapping[str, Form], start: bool = True) -> None:
        """Set up for inputs of these forms, and begin a life or take up the restored one."""
        self.forms = dict(forms)
        self.names = _Names(self.names, self.forms)
        streams = self.streams.copy()
        self.set_up()
        self.output_forms = {
            topic: Form.named(kind, self.names.get(topic))
            for topic, kind in self.ports(self.settings, self.anatomy).outputs.items()
        }
        if self._waiting:
            self.streams[:] = streams
            self.restore(self._waiting)
        elif start:
            self.start()

    def compute(self, time: Array, inputs: Mapping[str, Array]) -> dict[str, Array]:
        """Call the kernel, and check what it returns."""
        outputs, forms = self.kernel(time, inputs), self.output_forms
        if not (hasattr(outputs, "keys") and outputs.keys() == forms.keys()):
            found = list(outputs) if isinstance(outputs, Mapping) else type(outputs).__name__
            raise ValueError(f"its kernel returned {brief(found)}, not a dict of {list(forms)}")
        return {t: form.checked(outputs[t], self.rows, t) for t, form in forms.items()}

    def step(self, time: float, inputs: Mapping[str, Any]) -> Mapping[str, Signal]:
        forms, arrays = self.forms, {}
        for topic, signal in inputs.items():
            form = forms.get(topic) or forms.setdefault(topic, Form(signal))
            arrays[topic] = np.array([form.values(signal)], form.dtype)
        if not self.output_forms:
            self.connect(forms)
        outputs = self.compute(np.array([time], float), arrays)
        return {topic: form.signal(outputs[topic][0]) for topic, form in self.output_forms.items()}

    def save(self) -> State:
        return super().save() if self.output_forms else self._waiting

    def restore(self, state: State) -> None:
        self._waiting = state
        if self.output_forms:
            super().restore(state)


class _Names(dict[str, Sequence[str]]):
    """An input's names are listed only on demand, since a picture has very many."""

    def __init__(self, outputs: Mapping[str, Sequence[str]], forms: Mapping[str, Form]) -> None:
        super().__init__(outputs)
        self._forms = forms

    def __missing__(self, topic: str) -> Sequence[str]:
        return self._forms[topic].names
