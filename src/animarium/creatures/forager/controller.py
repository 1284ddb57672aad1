"""The forager's controller is an evolved network, with the obstacle reflex below it."""

import warnings
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from pydantic import Field

from animarium.control.networks.base import other_senses
from animarium.control.perception.scaled import expected_senses
from animarium.control.reflex import OBSTACLE_NAMES, Obstacles, Reflex, avoid
from animarium.core.compiled import compiled, simd
from animarium.core.errors import AnimariumWarning
from animarium.core.kernels.base import Array, Indices
from animarium.core.kernels.stage import KernelStage
from animarium.core.signals import Signals, Velocity
from animarium.core.stage import Anatomy, PartSettings, Ports, Topics
from animarium.core.state import State, restore_array
from animarium.creatures.forager.dynamics import PLASTICITY, think
from animarium.creatures.forager.genome import MOTORS, PARAMETERS, Genes, count_neurons
from animarium.creatures.forager.genome_file import GenomeFile
from animarium.creatures.forager.network import ORDER, Network, develop, network_of
from animarium.creatures.forager.perception import added_sensors, sense_names

SPLIT = len(PARAMETERS)
"""The network's chromosome starts at this gene."""


_SAVED = ("weights", "states", "activations", "previous", "modulation")
_networks = attrgetter(*Network._fields)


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
    learning_gain: float = Field(
        default=1.0, ge=0, le=1e4, description="The genome's learning rate is multiplied by this"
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


@compiled
def _develop_all(networks: tuple[Any, ...], genomes: Genes, seconds: float, room: Array) -> None:
    for row, genes in enumerate(genomes):
        develop(network_of(networks, row), genes[:SPLIT], genes[SPLIT:], seconds, room)


@compiled
def _act_all(
    speeds: tuple[float, float, float, float],
    reflex: tuple[float, float, float],
    percepts: Array,
    at: tuple[int, int, int, int],
    due: Indices,
    arrays: tuple[Array, Array, Array, Array],
) -> None:
    """`at` holds the columns of `OBSTACLE_NAMES` in a percept."""
    outputs, latches, commands, efforts = arrays
    motors = Motors(*speeds, Reflex(*reflex))
    for row in due[1 : due[0]]:
        percept = percepts[row]
        obstacles = percept[at[0]], percept[at[1]], percept[at[2]], percept[at[3]]
        thought = outputs[row, 0], outputs[row, 1]
        forward, turn, effort, latches[row] = act(motors, thought, obstacles, latches[row])
        commands[row, 0], commands[row, 1], efforts[row, 0] = forward, turn, effort


def _genes_of(settings: NeuromodulatedSettings) -> Genes:
    """Return the genome in the settings as one row, or raise ValueError if it cannot live."""
    document = settings.genome.content
    genes, senses = np.concatenate(document.genome)[None], len(document.senses)
    if count_neurons(genes[:, SPLIT:])[1] < senses + MOTORS:
        raise ValueError(
            f"{settings.genome.name}: its network has fewer than the {senses + MOTORS} standard "
            f"neurons that {senses} senses and {MOTORS} motors need"
        )
    return genes


def _grow_all(genomes: Genes, senses: int, rate: int) -> Network:
    networks = Network.allocate(
        len(genomes), int(count_neurons(genomes[:, SPLIT:])[0].max()), senses
    )
    _develop_all(tuple(networks), genomes, 1 / rate, np.zeros((genomes.shape[1], ORDER + 1), int))
    return networks


def grow(settings: NeuromodulatedSettings) -> Network:
    """Return a newborn network, grown from the genome in the settings."""
    grown = _grow_all(_genes_of(settings), len(settings.genome.content.senses), settings.rate)
    return Network(*(array[0] for array in grown))


def neuron_names(counts: Array, senses: tuple[str, ...]) -> tuple[str, ...]:
    _, hidden, modulatory = counts
    return (
        *senses,
        *(f"hidden/{index}" for index in range(hidden)),
        *(f"modulatory/{index}" for index in range(modulatory)),
        "motor/forward",
        "motor/right",
    )


class Neuromodulated(KernelStage[NeuromodulatedSettings]):
    Settings = NeuromodulatedSettings
    inputs: ClassVar[Topics] = {"percept": Signals}
    outputs: ClassVar[Topics] = {"cmd_vel": Velocity, "actions": Signals}
    views = ("activity", "modulation", "weights")
    captions = {"activity": "Each is from -1 to 1. A positive motor/right turns it to the right."}
    equipment: ClassVar[Mapping[str, Any]] = {
        "sensors": {name: {"type": name} for name in ("eye", "energy", "proximity")},
        "perception": {"type": "forager"},
    }
    names = {"actions": ("effort",)}
    state = (*_SAVED, "latch", "motors")
    heeds_live = steady = True

    @classmethod
    def ports(cls, settings: NeuromodulatedSettings, anatomy: Anatomy) -> Ports:
        _genes_of(settings)
        needed = settings.genome.content.senses
        if anatomy.perception == "forager":
            offered = [
                *sense_names(anatomy),
                *expected_senses(anatomy, cls._used(needed, anatomy), needed),
            ]
            if sorted(needed) != sorted(offered):
                raise ValueError(other_senses(settings.genome.name, needed, offered))
        return Ports(cls.inputs, cls.outputs if cls._pays(anatomy) else {"cmd_vel": Velocity})

    @staticmethod
    def _pays(anatomy: Anatomy) -> bool:
        """Return whether it reports its effort. Only a body that forages needs that."""
        return "energy" in anatomy.sensors or "eye" in anatomy.sensors

    @staticmethod
    def _used(senses: tuple[str, ...], anatomy: Anatomy) -> list[str]:
        """Return the added sensors that a genome with these senses has neurons for."""
        return [n for n in added_sensors(anatomy) if any(s.startswith(f"{n}/") for s in senses)]

    def prepare(self) -> None:
        settings, offered = self.settings, self.names["percept"]
        senses = settings.genome.content.senses
        if not set(senses) | set(OBSTACLE_NAMES) <= set(offered):
            raise ValueError(
                other_senses(settings.genome.name, (*senses, *OBSTACLE_NAMES), offered)
            )
        for name in set(added_sensors(self.anatomy)) - set(self._used(senses, self.anatomy)):
            advice = (
                f"{settings.genome.name} has no neurons for the sensor '{name}', so it goes unused"
            )
            warnings.warn(
                f"{advice}; `animarium evolve` makes a genome that uses it",
                AnimariumWarning,
                stacklevel=1,
            )
        self._columns = np.array([offered.index(name) for name in senses])
        self._obstacles = tuple(map(offered.index, OBSTACLE_NAMES))
        genomes = _genes_of(settings).repeat(self.rows, 0) if self.genomes is None else self.genomes
        vars(self).update(_grow_all(genomes, len(senses), settings.rate)._asdict())
        self.latch, self.motors = np.zeros(self.rows), np.zeros((self.rows, MOTORS))
        self._commands, self._efforts = np.zeros((self.rows, 2)), np.zeros((self.rows, 1))
        paid = {"actions": self._efforts} if self._pays(self.anatomy) else {}
        self._sent = {"cmd_vel": self._commands} | paid

    def kernel(self, time: Array, inputs: Mapping[str, Array]) -> Mapping[str, Array]:
        own, percepts, due = self.settings, inputs["percept"], self.due
        params = PLASTICITY[own.plasticity], own.efferent == "states", own.learning_gain
        self.invoke(think, _networks(self), params, percepts, self._columns, due, self.motors)
        speeds = own.speed_gain, own.turn_gain, own.max_speed, own.max_turn
        reflex = own.reflex_gap, own.max_turn, 1 / own.rate
        arrays = self.motors, self.latch, self._commands, self._efforts
        self.invoke(_act_all, speeds, reflex, percepts, self._obstacles, due, arrays)
        return self._sent

    def view(self, name: str) -> Signals:
        """Return each neuron's output, or its m of Eq. 2, or each weight as `SOURCE>TARGET`."""
        ready, senses = bool(self.output_forms), self.settings.genome.content.senses
        network = Network(*(a[0] for a in _networks(self))) if ready else grow(self.settings)
        names = neuron_names(network.counts, senses)
        if name == "weights":
            pairs = np.argwhere(network.connected()).tolist()
            synapses = (f"{names[a]}>{names[len(senses) + b]}" for a, b in pairs)
            return Signals(synapses, network.weights[network.connected()])
        if name == "activity":
            motors = self.motors[0] if ready else (0, 0)
            return Signals(names, (*network.previous[: len(names) - MOTORS], *motors))
        return Signals(names[len(senses) :], network.modulation[: len(names) - len(senses)])

    def _saved_shape(self, name: str) -> tuple[int, ...]:
        """Return the shape of a stored array, which has room for any genome of this length."""
        genome = self.settings.genome.content
        genes = len(genome.genome.network)
        length, width = genes + len(genome.senses) + 2 * simd.WIDTH, simd.padded(genes)
        return {"weights": (length, width), "modulation": (width,)}.get(name, (length,))

    def save(self) -> State:
        if not self.output_forms:
            return self._waiting
        saved: State = {"latch": float(self.latch[0])}
        for name in _SAVED:
            own, saved[name] = getattr(self, name)[0], np.zeros(self._saved_shape(name), np.float32)
            saved[name][tuple(map(slice, own.shape))] = own
        return saved

    def restore(self, state: State) -> None:
        self._waiting = state
        for name in _SAVED if state else ():
            restore_array(stored := np.zeros(self._saved_shape(name), np.float32), state[name])
            if self.output_forms:
                own = getattr(self, name)[0]
                own[...] = stored[tuple(map(slice, own.shape))]
        if state and self.output_forms:
            self.latch[0] = float(state["latch"])
