import numpy as np
import pytest
from reference_network import Reference

from animarium.creatures.forager.network import PLASTICITY, Network, Parameters, develop, think


@pytest.mark.parametrize("efferent", ["weighted", "states"])
@pytest.mark.parametrize("plasticity", list(PLASTICITY))
@pytest.mark.parametrize(("genes", "senses"), [(100, 7), (201, 13)])
def test_the_compiled_network_agrees_with_the_equations(genes, senses, plasticity, efferent):
    random, params = (
        np.random.default_rng(5),
        Parameters(0.1, PLASTICITY[plasticity], efferent == "states"),
    )
    network = Network.allocate(genes, senses)  # reused, as evolution reuses it
    largest_output = largest_change = 0
    for _ in range(12):
        parameters, chromosome = (random.integers(0, 2**32, n, np.uint32) for n in (6, genes))
        reference = Reference(
            parameters.tolist(), chromosome.tolist(), senses, plasticity, efferent
        )
        assert develop(network, parameters, chromosome, params) == reference.viable
        if not reference.viable:
            continue
        at_birth = network.weights.copy()
        for inputs in random.random((40, senses)):
            outputs = think(network, params, inputs)
            assert outputs == pytest.approx(reference.think(inputs), abs=2e-4)
            largest_output = max(largest_output, *map(abs, outputs))
        largest_change = max(largest_change, np.abs(network.weights - at_birth).max())
    assert largest_output > 0.02, "a hundred times the tolerance"
    assert (largest_change > 0.1) == (plasticity != "frozen")


def test_too_few_standard_neurons_make_no_network():
    network, params, parameters = (
        Network.allocate(9, 7),
        Parameters(0.1, 0, False),
        np.zeros(6, np.uint32),
    )
    assert develop(network, parameters, np.zeros(9, np.uint32), params)
    assert not develop(network, parameters, np.array([0] * 8 + [39 << 24], np.uint32), params)
