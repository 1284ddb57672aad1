"""These kernels step the forager's networks, and let their synapses learn (Eqs. 1-3)."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled, simd, unsigned
from animarium.core.compiled.simd import WIDTH, Lanes, load, spread, store
from animarium.creatures.forager.genome import MOTORS
from animarium.creatures.forager.network import (
    AFFERENT,
    HIDDEN,
    MODULATING,
    Network,
    Table,
    network_of,
    row_length,
)

MAX_WEIGHT = 1.0
MODULATED, FROZEN, UNGATED = range(3)
PLASTICITY = {"modulated": MODULATED, "frozen": FROZEN, "ungated": UNGATED}

Block = tuple[int, int]
"""A block is a first target, and one, two or three SIMD vectors of targets that go together."""
Change = tuple[Lanes, Lanes]
"""A synapse changes by the first of these times what its source sent, plus the second."""


class Parameters(NamedTuple):
    """These are the network's settings that come from the scenario and not from the genome."""

    plasticity: int
    efferent_averages_states: bool
    """If true, motors average states as in the paper; else they squash the mean weighted input."""
    learning_gain: float


@compiled
def squash(x: Lanes) -> Lanes:
    """Return tanh(x / 2) to 1e-4 by a Padé approximant, as the library's would not vectorise."""
    half = simd.smaller(simd.larger(x * spread(0.5), spread(-4.97)), spread(4.97))
    square = half * half
    above = ((square + spread(378)) * square + spread(17325)) * square + spread(135135)
    below = ((spread(28) * square + spread(3150)) * square + spread(62370)) * square
    return half * above / (below + spread(135135))


@compiled
def _sizes(network: Network) -> tuple[int, int, int]:
    """Return the number of afferent neurons, of standard ones that send, and of all that send."""
    standard = network.counts[AFFERENT] + network.counts[HIDDEN]
    return network.counts[AFFERENT], standard, standard + network.counts[MODULATING]


@compiled
def _weighted_sums(network: Network, first: int, last: int, block: Block) -> tuple[Lanes, ...]:
    """Return what neurons `first` up to `last` send to each vector of a block."""
    (start, vectors), weights, length = block, network.weights, row_length(network)
    a = b = c = spread(0)
    for source in range(first, last):
        at, sent = source * length + start, spread(network.previous[unsigned(source)])
        simd.prefetch(weights, at + weights.size)  # those of the next network
        a += load(weights, at) * sent
        if vectors > 1:
            b += load(weights, at + WIDTH) * sent
        if vectors > 2:
            simd.prefetch(weights, at + 2 * WIDTH + weights.size)
            c += load(weights, at + 2 * WIDTH) * sent
    return a, b, c


@compiled
def _fire(network: Network, params: Parameters, start: int, drive: Lanes, gate: Lanes) -> Change:
    """Step the vector of targets at `start`, and return how their synapses change (Eq. 3)."""
    at, rule = network.counts[AFFERENT] + start, network.parameters
    goal = drive * load(network.gains, start) + load(network.biases, start)
    rate = load(network.rates, start)
    state = load(network.states, at) * (spread(1) - rate) + goal * rate
    after = squash(state)
    store(network.states, at, state)
    store(network.activations, at, after)
    store(network.modulation, start, gate)
    gate = spread(1) if params.plasticity == UNGATED else squash(gate)
    rate = gate * spread(params.learning_gain) * spread(rule[0])
    slope = rate * (spread(rule[1]) * after + spread(rule[2]))
    return slope, rate * (spread(rule[3]) * after + spread(rule[4]))


@compiled
def _learn(network: Network, at: int, change: Change, sent: Lanes) -> None:
    weight, exists = load(network.weights, at), network.synapses[unsigned(at // WIDTH)]
    weight = simd.choose(exists, weight + (change[0] * sent + change[1]), weight)
    weight = simd.smaller(weight, spread(MAX_WEIGHT))
    store(network.weights, at, simd.larger(weight, spread(-MAX_WEIGHT)))


@compiled
def _advance(network: Network, params: Parameters, block: Block) -> None:
    """Step a block's targets, and update their synapses from the standard neurons."""
    (start, vectors), (_, standard, sources), length = block, _sizes(network), row_length(network)
    drives = _weighted_sums(network, 0, standard, block)
    gates = _weighted_sums(network, standard, sources, block)
    a = b = c = _fire(network, params, start, drives[0], gates[0])
    if vectors > 1:
        b = _fire(network, params, start + WIDTH, drives[1], gates[1])
    if vectors > 2:
        c = _fire(network, params, start + 2 * WIDTH, drives[2], gates[2])
    if params.plasticity == FROZEN or (params.plasticity == MODULATED and sources == standard):
        return
    for source in range(standard):
        at, sent = source * length + start, spread(network.previous[unsigned(source)])
        _learn(network, at, a, sent)
        if vectors > 1:
            _learn(network, at + WIDTH, b, sent)
        if vectors > 2:
            _learn(network, at + 2 * WIDTH, c, sent)


@compiled
def _average_state(network: Network, sources: int, target: int) -> np.float32:
    total = np.float32(0)
    for source in range(sources):
        at = source * row_length(network) + target
        exists = (network.synapses[at // WIDTH] >> (at % WIDTH)) & 1
        total += np.float32(exists) * network.states[source]
    return np.float32(total * network.gains[target])


@compiled
def think(
    networks: tuple[Any, ...],
    settings: tuple[int, bool, float],
    percepts: NDArray[np.float64],
    columns: Table,
    due: Table,
    outputs: NDArray[np.float64],
) -> None:
    """Advance every neuron of the live networks by one Euler step, and fill in the motor outputs.

    Each phase waits on the one before, so the processor overlaps them only if they go row by row.
    """
    params = Parameters(*settings)
    for row in due[1 : due[0]]:
        network, percept = network_of(networks, unsigned(row)), percepts[unsigned(row)]
        for sense in range(len(columns)):
            network.states[sense] = network.signs[sense] * percept[unsigned(columns[sense])]
    for row in due[1 : due[0]]:
        network = network_of(networks, unsigned(row))
        for start in range(0, _sizes(network)[2], WIDTH):
            store(network.previous, start, squash(load(network.states, start)))
    for row in due[1 : due[0]]:
        network, motors = network_of(networks, unsigned(row)), outputs[unsigned(row)]
        (afferent, standard, sources), length = _sizes(network), row_length(network)
        for motor in range(MOTORS * params.efferent_averages_states):
            motors[motor] = _average_state(network, standard, sources + motor - afferent)
        # Each size of block is a constant, so that it gets loops of its own with no tests in them.
        for start in range(0, length, 3 * WIDTH):
            if length - start == WIDTH:
                _advance(network, params, (start, 1))
            elif length - start == 2 * WIDTH:
                _advance(network, params, (start, 2))
            else:
                _advance(network, params, (start, 3))
        if not params.efferent_averages_states:
            motors[0], motors[1] = network.activations[sources], network.activations[sources + 1]
