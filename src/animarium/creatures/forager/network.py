"""The forager's brain is a compiled CTRNN with modulated Hebbian plasticity (Eqs. 1-3).

Neurons are ordered afferent, hidden, modulatory, efferent. All but the afferent ones are *targets*,
which receive synapses; a row of weights holds what one neuron sends to every target.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.core.compiled.simd import Lanes, load, spread, store
from animarium.creatures.forager import genome
from animarium.creatures.forager.genome import INPUT, MOTORS, OUTPUT, TYPE, VALUE, Genes, real_value

Singles = NDArray[np.float32]
Table = NDArray[np.int64]
ORDER = 4
"""`develop` needs room: a row for each gene, with this many columns of a neuron and one more."""

MIN_TIME_CONSTANT = 0.1
MAX_WEIGHT = 1.0

MODULATED, FROZEN, UNGATED = range(3)
PLASTICITY = {"modulated": MODULATED, "frozen": FROZEN, "ungated": UNGATED}
AFFERENT, HIDDEN, MODULATING = range(3)
"""These are the indices of `Network.counts`."""


class Parameters(NamedTuple):
    """These are the network's settings that come from the scenario and not from the genome."""

    plasticity: int
    efferent_averages_states: bool
    """If true, motors average states as in the paper; else they squash the mean weighted input."""
    learning_gain: float


class Network(NamedTuple):
    """These arrays hold one network, or with a first axis for rows many. `develop` fills them."""

    counts: NDArray[np.int64]
    parameters: Singles
    """These are the learning rule's constants and the bias, ordered as `genome.PARAMETERS`."""
    signs: Singles
    """Each afferent neuron has +1 if its sense excites it, and -1 if it inhibits it."""
    weights: Singles
    """Among networks with room for the largest, a smaller one packs its rows: see `_width`."""
    synapses: Singles
    """This mask has the shape of `weights`, and is 1 where a synapse exists."""
    states: Singles
    activations: Singles
    """`states` and `activations` have one value per neuron."""
    rates: Singles
    gains: Singles
    biases: Singles
    modulation: Singles
    """These four are per target. A step moves a state by its rate towards gain * drive + bias."""
    previous: Singles
    """This holds the activation that each neuron sent in the latest step."""

    @classmethod
    def allocate(cls, rows: int, neurons: int, senses: int) -> "Network":
        """Return room for networks of up to this many neurons, with a first axis for the rows."""
        length, width = simd.padded(neurons) + simd.WIDTH, simd.padded(max(neurons - senses, 1))

        def singles(*shape: int) -> Singles:
            return simd.aligned_zeros((rows, *shape))

        return cls(
            counts=np.tile([senses, 0, 0], (rows, 1)),
            parameters=singles(len(genome.PARAMETERS)),
            signs=singles(senses),
            **{name: singles(neurons, width) for name in ("weights", "synapses")},
            **{name: singles(length) for name in ("states", "activations", "previous")},
            **{name: singles(width) for name in ("rates", "gains", "biases", "modulation")},
        )


@compiled
def network_of(all_rows: tuple[Any, ...], row: int) -> Network:
    """Return one network from the fields of many."""
    a, b, c, d, e, f, g, h, i, j, k, m = all_rows
    return Network(
        a[row], b[row], c[row], d[row], e[row], f[row],
        g[row], h[row], i[row], j[row], k[row], m[row],
    )  # fmt: skip


@compiled
def squash(x: Lanes) -> Lanes:
    """Return tanh(x / 2) to 1e-4 by a Padé approximant, as the library's would not vectorise."""
    half = simd.smaller(simd.larger(x * spread(0.5), spread(-4.97)), spread(4.97))
    square = half * half
    above = ((square + spread(378)) * square + spread(17325)) * square + spread(135135)
    below = ((spread(28) * square + spread(3150)) * square + spread(62370)) * square
    return half * above / (below + spread(135135))


@compiled
def _width(network: Network) -> int:
    """Return the length of a row of weights, which is the number of targets in whole vectors."""
    targets = network.counts[HIDDEN] + network.counts[MODULATING] + MOTORS
    return int((targets + simd.WIDTH - 1) & -simd.WIDTH)


@compiled
def _sort_neurons(network: Network, neurons: Table, order: Table, count: int) -> bool:
    """Fill `order` and `counts`: the first standard neurons are afferent, the last efferent."""
    senses, standard = network.counts[AFFERENT], 0
    for neuron in range(count):
        standard += neurons[neuron, TYPE] == genome.STANDARD
    if standard < senses + MOTORS:
        return False
    network.counts[HIDDEN] = standard - senses - MOTORS
    network.counts[MODULATING] = count - standard
    next_standard, next_modulatory = 0, standard - MOTORS
    for neuron in range(count):
        if neurons[neuron, TYPE] == genome.MODULATORY:
            order[next_modulatory] = neuron
            next_modulatory += 1
        else:
            efferent = next_standard >= standard - MOTORS
            order[next_standard + (count - standard if efferent else 0)] = neuron
            next_standard += 1
    return True


@compiled
def develop(network: Network, parameters: Genes, genes: Genes, seconds: float, room: Table) -> bool:
    """Grow a newborn network from a genome, or return False if it has too few standard neurons."""
    neurons, order = room[:, :ORDER], room[:, ORDER]
    count = genome.read_neurons(genes, neurons)
    if not _sort_neurons(network, neurons, order, count):
        return False
    for index in range(len(network.parameters)):
        network.parameters[index] = real_value(parameters[index])
    for row in (network.states, network.activations, network.previous, network.modulation):
        row[:] = 0
    network.rates[:] = 0
    network.weights[:count] = 0
    network.synapses[:count] = 0
    senses = network.counts[AFFERENT]
    for sense in range(senses):
        network.signs[sense] = -1 if real_value(neurons[order[sense], VALUE]) < 0 else 1
    for target in range(count - senses):
        neuron = neurons[order[senses + target]]
        standard_inputs = 0
        for source in range(count - MOTORS):
            terminal = neurons[order[source], OUTPUT]
            if genome.synapse_exists(neuron[INPUT], terminal):
                at = divmod(source * _width(network) + target, network.weights.shape[1])
                network.weights[at] = genome.similarity_weight(neuron[INPUT], terminal)
                network.synapses[at] = 1
                standard_inputs += source < senses + network.counts[HIDDEN]
        if senses + target < count - MOTORS:
            time_constant = max(abs(real_value(neuron[VALUE])), MIN_TIME_CONSTANT, seconds)
            rate, gain, bias = seconds / time_constant, 1.0, network.parameters[5]
        else:
            rate, gain, bias = 1.0, 1 / max(standard_inputs, 1), np.float32(0)
        network.rates[target], network.gains[target], network.biases[target] = rate, gain, bias
    return True


@compiled
def _weighted_sum(network: Network, first: int, last: int, start: int) -> Lanes:
    """Return what neurons `first` up to `last` send to the SIMD vector of targets at `start`."""
    total, width = spread(0), _width(network)
    for source in range(first, last):
        total += load(network.weights, source * width + start) * spread(network.previous[source])
    return total


@compiled
def _learn(network: Network, sources: int, start: int, gate: Lanes, after: Lanes) -> None:
    """Update the synapses from standard neurons to the vector of targets at `start` (Eq. 3)."""
    rule, width = network.parameters, _width(network)
    rate = gate * spread(rule[0])
    slope = rate * (spread(rule[1]) * after + spread(rule[2]))
    offset = rate * (spread(rule[3]) * after + spread(rule[4]))
    for source in range(sources):
        at = source * width + start
        change = (slope * spread(network.previous[source]) + offset) * load(network.synapses, at)
        weight = simd.smaller(load(network.weights, at) + change, spread(MAX_WEIGHT))
        store(network.weights, at, simd.larger(weight, spread(-MAX_WEIGHT)))


@compiled
def _average_state(network: Network, sources: int, target: int) -> np.float32:
    total = np.float32(0)
    for source in range(sources):
        at = divmod(source * _width(network) + target, network.weights.shape[1])
        total += network.synapses[at] * network.states[source]
    return np.float32(total * network.gains[target])


@compiled
def _sizes(network: Network) -> tuple[int, int, int]:
    """Return the number of afferent neurons, of standard ones that send, and of all that send."""
    standard = network.counts[AFFERENT] + network.counts[HIDDEN]
    return network.counts[AFFERENT], standard, standard + network.counts[MODULATING]


@compiled
def _advance(network: Network, params: Parameters, outputs: NDArray[np.float64]) -> None:
    afferent, standard, sources = _sizes(network)
    for motor in range(MOTORS * params.efferent_averages_states):
        outputs[motor] = _average_state(network, standard, sources + motor - afferent)
    for start in range(0, _width(network), simd.WIDTH):
        drive = _weighted_sum(network, 0, standard, start)
        goal = drive * load(network.gains, start) + load(network.biases, start)
        rate = load(network.rates, start)
        state = load(network.states, afferent + start) * (spread(1) - rate) + goal * rate
        store(network.states, afferent + start, state)
        store(network.modulation, start, _weighted_sum(network, standard, sources, start))


@compiled
def _activate(network: Network, params: Parameters, outputs: NDArray[np.float64]) -> None:
    afferent, standard, sources = _sizes(network)
    for start in range(0, _width(network), simd.WIDTH):
        after = squash(load(network.states, afferent + start))
        store(network.activations, afferent + start, after)
        if params.plasticity == UNGATED:
            _learn(network, standard, start, spread(params.learning_gain), after)
        elif params.plasticity == MODULATED and sources > standard:
            gate = squash(load(network.modulation, start)) * spread(params.learning_gain)
            _learn(network, standard, start, gate, after)
    if not params.efferent_averages_states:
        outputs[0], outputs[1] = network.activations[sources], network.activations[sources + 1]


@compiled
def think(
    networks: tuple[Any, ...],
    params: tuple[int, bool, float],
    percepts: NDArray[np.float64],
    columns: Table,
    due: Table,
    outputs: NDArray[np.float64],
) -> None:
    """Advance every neuron of the live networks by one Euler step, and fill in the motor outputs.

    Each phase waits on the one before, so the processor overlaps them only if they go row by row.
    """
    for row in due[1 : due[0]]:
        network = network_of(networks, row)
        for sense in range(len(columns)):
            network.states[sense] = network.signs[sense] * percepts[row, columns[sense]]
    for row in due[1 : due[0]]:
        network = network_of(networks, row)
        for start in range(0, _sizes(network)[2], simd.WIDTH):
            store(network.previous, start, squash(load(network.states, start)))
    for row in due[1 : due[0]]:
        _advance(network_of(networks, row), Parameters(*params), outputs[row])
    for row in due[1 : due[0]]:
        _activate(network_of(networks, row), Parameters(*params), outputs[row])
