"""The forager's brain is a CTRNN with modulated Hebbian plasticity, grown from a genome.

Neurons are ordered afferent, hidden, modulatory, efferent. All but the afferent ones are *targets*,
which receive synapses; a row of weights holds what one neuron sends to every target.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd
from animarium.creatures.forager import genome
from animarium.creatures.forager.genome import INPUT, MOTORS, OUTPUT, TYPE, VALUE, Genes, real_value

Singles = NDArray[np.float32]
Table = NDArray[np.int64]
ORDER = 4
"""`develop` needs room: a row for each gene, with this many columns of a neuron and one more."""

MIN_TIME_CONSTANT = 0.1
AFFERENT, HIDDEN, MODULATING = range(3)
"""These are the indices of `Network.counts`."""


class Network(NamedTuple):
    """These arrays hold one network, or with a first axis for rows many. `develop` fills them."""

    counts: NDArray[np.int64]
    parameters: Singles
    """These are the learning rule's constants and the bias, ordered as `genome.PARAMETERS`."""
    signs: Singles
    """Each afferent neuron has +1 if its sense excites it, and -1 if it inhibits it."""
    weights: Singles
    """Among networks with room for the largest, a smaller one packs its rows: see `row_length`."""
    synapses: NDArray[np.uint8]
    """Each weight has a bit, set where a synapse exists, so that a batch fits in the cache."""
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
            weights=singles(neurons, width),
            synapses=np.zeros((rows, neurons * width // simd.WIDTH), np.uint8),
            **{name: singles(length) for name in ("states", "activations", "previous")},
            **{name: singles(width) for name in ("rates", "gains", "biases", "modulation")},
        )

    def connected(self) -> NDArray[np.bool_]:
        """Return a mask with the shape of `weights`, which is true where a synapse exists."""
        return np.unpackbits(self.synapses, bitorder="little").reshape(self.weights.shape) > 0


@compiled
def network_of(all_rows: tuple[Any, ...], row: int) -> Network:
    """Return one network from the fields of many."""
    a, b, c, d, e, f, g, h, i, j, k, m = all_rows
    return Network(
        a[row], b[row], c[row], d[row], e[row], f[row],
        g[row], h[row], i[row], j[row], k[row], m[row],
    )  # fmt: skip


@compiled
def row_length(network: Network) -> int:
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
    network.synapses[:] = 0
    senses = network.counts[AFFERENT]
    for sense in range(senses):
        network.signs[sense] = -1 if real_value(neurons[order[sense], VALUE]) < 0 else 1
    for target in range(count - senses):
        neuron = neurons[order[senses + target]]
        standard_inputs = 0
        for source in range(count - MOTORS):
            terminal = neurons[order[source], OUTPUT]
            if genome.synapse_exists(neuron[INPUT], terminal):
                at = source * row_length(network) + target
                weight = genome.similarity_weight(neuron[INPUT], terminal)
                network.weights[divmod(at, network.weights.shape[1])] = weight
                network.synapses[at // simd.WIDTH] |= 1 << (at % simd.WIDTH)
                standard_inputs += source < senses + network.counts[HIDDEN]
        if senses + target < count - MOTORS:
            time_constant = max(abs(real_value(neuron[VALUE])), MIN_TIME_CONSTANT, seconds)
            rate, gain, bias = seconds / time_constant, 1.0, network.parameters[5]
        else:
            rate, gain, bias = 1.0, 1 / max(standard_inputs, 1), np.float32(0)
        network.rates[target], network.gains[target], network.biases[target] = rate, gain, bias
    return True
