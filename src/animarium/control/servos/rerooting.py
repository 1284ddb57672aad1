"""This PD servo drives a body that hangs from whichever of its links has a grip."""

from collections.abc import Mapping
from typing import Any, ClassVar

from animarium.control.chain import DOWN, chain_of
from animarium.control.servos.pd import PdServo
from animarium.control.vectors import Floats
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

    def model(
        self, position: Floats, velocity: Floats, inputs: Mapping[str, Any]
    ) -> tuple[Floats, Floats]:
        holding = [link for link, on in inputs["sensors/grip"].columns().items() if on]
        self._grips = tuple(
            link for link in dict.fromkeys([*self._grips, *holding]) if link in holding
        )
        robot = self.anatomy.robot
        if not self._grips:
            return chain_of(robot, floating=True).free_dynamics(position, velocity)
        chain = chain_of(robot, self._grips[-1])
        base_to_root = chain.transform(chain.pose(position), robot.root)[:3, :3]
        return chain.dynamics(
            position, velocity, base_to_root @ (DOWN @ inputs["sensors/attitude"].rotation)
        )

    def save(self) -> State:
        return super().save() | {"grips": self._grips}

    def restore(self, state: State) -> None:
        super().restore(state)
        self._grips = tuple(state["grips"])
