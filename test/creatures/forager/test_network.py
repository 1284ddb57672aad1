import numpy as np
import pytest
from reference_network import Reference

from animarium.creatures.forager.dynamics import PLASTICITY, think
from animarium.creatures.forager.network import Network, develop


def room_for(neurons, senses):
    return Network(*(array[0] for array in Network.allocate(1, neurons, senses)))


def grow(network, parameters, chromosome):
    return develop(network, parameters, chromosome, 0.1, np.zeros((len(chromosome), 5), int))


@pytest.mark.parametrize("efferent", ["weighted", "states"])
@pytest.mark.parametrize("plasticity", list(PLASTICITY))
@pytest.mark.parametrize(("genes", "senses"), [(60, 4), (100, 7), (201, 13)])
def test_the_compiled_network_agrees_with_the_equations(genes, senses, plasticity, efferent):
    random = np.random.default_rng(5)
    params, thought = (PLASTICITY[plasticity], efferent == "states", 1.0), np.zeros((1, 2))
    network = room_for(genes, senses)  # reused, so that nothing may be left of the last one
    rows = tuple(array[None] for array in network)
    largest_output = largest_change = 0
    for _ in range(12):
        parameters, chromosome = (random.integers(0, 2**32, n, np.uint32) for n in (6, genes))
        reference = Reference(
            parameters.tolist(), chromosome.tolist(), senses, plasticity, efferent
        )
        assert grow(network, parameters, chromosome) == reference.viable
        if not reference.viable:
            continue
        at_birth = network.weights.copy()
        for inputs in random.random((40, senses)):
            think(rows, params, inputs[None], np.arange(senses), np.array([2, 0]), thought)
            outputs = tuple(thought[0])
            assert outputs == pytest.approx(reference.think(inputs), abs=2e-4)
            largest_output = max(largest_output, *map(abs, outputs))
        largest_change = max(largest_change, np.abs(network.weights - at_birth).max())
    assert largest_output > 0.02, "a hundred times the tolerance"
    assert (largest_change > 0.1) == (plasticity != "frozen")


def test_too_few_standard_neurons_make_no_network():
    network, parameters = room_for(9, 7), np.zeros(6, np.uint32)
    assert grow(network, parameters, np.zeros(9, np.uint32))
    assert not grow(network, parameters, np.array([0] * 8 + [39 << 24], np.uint32))
