"""This PD servo drives a body that hangs from whichever of its links has a grip."""

from collections.abc import Mapping
from typing import Any, ClassVar

from animarium.control.servos.model import FLOATING
from animarium.control.servos.pd import PdServo
from animarium.core.signals import Attitude, Signals
from animarium.core.stage import Topics
from animarium.core.state import State


class RerootingServo(PdServo):
    """This servo roots its model at the newest grip, and lets it float while there is none."""

    inputs: ClassVar[Topics] = {
        **PdServo.inputs,
        "sensors/grip": Signals,
        "sensors/attitude": Attitude,
    }
    _grips: tuple[str, ...] = ()
    """These are the links that are gripping, with the oldest grip first."""
    _felt: Signals | None = None

    def held(self, inputs: Mapping[str, Any]) -> str:
        self.model.attitude[:], felt = (
            inputs["sensors/attitude"].orientation,
            inputs["sensors/grip"],
        )
        if self._felt is None or felt.values != self._felt.values:
            holding, self._felt = [link for link, on in felt.columns().items() if on], felt
            known = dict.fromkeys([*self._grips, *holding])
            self._grips = tuple(link for link in known if link in holding)
        return self._grips[-1] if self._grips else FLOATING

    def save(self) -> State:
        return super().save() | {"grips": self._grips}

    def restore(self, state: State) -> None:
        super().restore(state)
        self._grips, self._felt = tuple(state["grips"]), None
