"""The forager's controller is an evolved network, with the obstacle reflex below it."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field

from animarium.control.reflex import OBSTACLE_NAMES, Obstacles, Reflex, avoid
from animarium.core.compiled import compiled
from animarium.core.signals import Signal, Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Stage, Topics
from animarium.core.state import State, restore_array
from animarium.creatures.forager.genome import MOTORS
from animarium.creatures.forager.genome_file import GenomeFile
from animarium.creatures.forager.network import PLASTICITY, Network, Parameters, develop, think
from animarium.creatures.forager.perception import eye_of, sense_names


class Motors(NamedTuple):
    speed_gain: float
    turn_gain: float
    max_speed: float
    max_turn: float
    reflex: Reflex


class NeuromodulatedSettings(PartSettings):
    genome: GenomeFile = Field(default="forager", validate_default=True, frozen=True)
    plasticity: Literal["modulated", "frozen", "ungated"] = Field(
        default="modulated",
        description="How it learns. The lesions freeze its weights, or hold the gate open",
    )
    efferent: Literal["weighted", "states"] = Field(
        default="weighted", description="What a motor neuron averages. The paper's takes states"
    )
    speed_gain: float = Field(
        default=5.0, ge=0, le=1e4, description="Metres per second for each unit of output"
    )
    turn_gain: float = Field(
        default=30.0, ge=0, le=1e4, description="Radians per second for each unit of output"
    )
    max_speed: float = Field(
        default=0.5, ge=0, le=100, description="Top speed, in metres per second"
    )
    max_turn: float = Field(
        default=3.0, ge=0, le=100, description="Fastest turn, in radians per second"
    )
    reflex_gap: float = Field(
        default=0.08,
        ge=0,
        le=100,
        description="Metres from an obstacle at which it turns away; 0 is never",
    )

    @property
    def params(self) -> Parameters:
        return Parameters(1 / self.rate, PLASTICITY[self.plasticity], self.efferent == "states")

    @property
    def motors(self) -> Motors:
        reflex = Reflex(self.reflex_gap, self.max_turn, 1 / self.rate)
        return Motors(self.speed_gain, self.turn_gain, self.max_speed, self.max_turn, reflex)


@compiled
def act(
    motors: Motors, outputs: tuple[float, float], obstacles: Obstacles, latch: float
) -> tuple[float, float, float, float]:
    """Return the forward speed, turn rate, effort and next reflex latch for the motor outputs."""
    forward = min(max(motors.speed_gain * outputs[0], -motors.max_speed), motors.max_speed)
    # A positive output turns right in the paper; a positive rate turns left in ROS.
    turn = min(max(-motors.turn_gain * outputs[1], -motors.max_turn), motors.max_turn)
    forward, turn, latch = avoid(motors.reflex, forward, turn, obstacles, latch)
    return forward, turn, abs(outputs[0]) + abs(outputs[1]), latch


def grow(settings: NeuromodulatedSettings) -> Network:
    """Return a newborn network, grown from the genome in the settings."""
    document = settings.genome.content
    genome, senses = document.genome, len(document.senses)
    network = Network.allocate(len(genome.network), senses)
    if not develop(network, genome.parameters, genome.network, settings.params):
        raise ValueError(
            f"{settings.genome.name}: its network has fewer than the {senses + MOTORS} standard "
            f"neurons that {senses} senses and {MOTORS} motors need"
        )
    return network


def neuron_names(network: Network, senses: tuple[str, ...]) -> tuple[str, ...]:
    _, hidden, modulatory = network.counts
    return (
        *senses,
        *(f"hidden/{index}" for index in range(hidden)),
        *(f"modulatory/{index}" for index in range(modulatory)),
        "motor/forward",
        "motor/right",
    )


class Neuromodulated(Stage[NeuromodulatedSettings]):
    Settings = NeuromodulatedSettings
    inputs: ClassVar[Topics] = {"percept": Signals}
    outputs: ClassVar[Topics] = {"cmd_vel": Velocity, "actions": Signals}
    views = ("activity", "modulation")
    equipment: ClassVar[Mapping[str, Any]] = {
        "sensors": {name: {"type": name} for name in ("eye", "energy", "proximity")},
        "perception": {"type": "forager"},
    }
    _SAVED = ("weights", "states", "activations", "previous", "modulation")

    def __init__(
        self, settings: NeuromodulatedSettings, anatomy: Anatomy, random: np.random.Generator
    ) -> None:
        super().__init__(settings, anatomy, random)
        self.network = grow(settings)
        self._senses = settings.genome.content.senses
        self._outputs = (0.0, 0.0)
        self._latch = 0.0

    @classmethod
    def ports(cls, settings: NeuromodulatedSettings, anatomy: Anatomy) -> Ports:
        grow(settings)
        needed = settings.genome.content.senses
        if "eye" in anatomy.sensors and needed != (offered := sense_names(eye_of(anatomy))):
            raise ValueError(
                f"{settings.genome.name} was evolved for the senses {', '.join(needed)}, but this "
                f"agent has {', '.join(offered)}; `animarium evolve` makes a genome that fits"
            )
        return super().ports(settings, anatomy)

    def step(self, time: float, inputs: Mapping[str, Signals]) -> Mapping[str, Signal]:
        percept = inputs["percept"]
        senses = np.array([percept[name] for name in self._senses])
        obstacles: Any = tuple(percept[name] for name in OBSTACLE_NAMES)
        self._outputs = think(self.network, self.settings.params, senses)
        forward, turn, effort, self._latch = act(
            self.settings.motors, self._outputs, obstacles, self._latch
        )
        return {"cmd_vel": Velocity(forward, turn), "actions": Signals(("effort",), (effort,))}

    def view(self, name: str) -> Signals:
        """Return each neuron's output for `activity`, or its m of Eq. 2 for `modulation`."""
        names = neuron_names(self.network, self._senses)
        if name == "activity":
            return Signals(names, (*self.network.previous[: len(names) - MOTORS], *self._outputs))
        targets = names[len(self._senses) :]
        return Signals(targets, self.network.modulation[: len(targets)])

    def save(self) -> State:
        arrays = {name: getattr(self.network, name).copy() for name in self._SAVED}
        return {**arrays, "latch": self._latch}

    def restore(self, state: State) -> None:
        for name in self._SAVED:
            restore_array(getattr(self.network, name), state[name])
        self._latch = float(state["latch"])
