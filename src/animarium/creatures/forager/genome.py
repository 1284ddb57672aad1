"""A genome is two arrays of genes, each gene an 8-bit identifier and a 24-bit value."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled

GENE_BYTES = 4
VALUE_BITS = 24
LARGEST_VALUE = (1 << VALUE_BITS) - 1
LAST_STANDARD, LAST_MODULATORY = 38, 51
"""These are the last identifiers of each type of neuron (Table 1). Higher ones are terminals."""
PARAMETERS = ("eta", "A", "B", "C", "D", "I")
"""These name the genes of the first chromosome, whose identifiers mean nothing."""
MOTORS = 2
NO_TERMINAL = -1

STANDARD, MODULATORY = 0, 1
TYPE, VALUE, INPUT, OUTPUT = range(4)
"""These are the columns of a table of neurons. The last three hold 24-bit integers."""

Genes = NDArray[np.uint32]


class Genome(NamedTuple):
    parameters: Genes
    network: Genes

    @classmethod
    def from_bytes(cls, parameters: bytes, network: bytes) -> "Genome":
        return cls(
            *(np.frombuffer(part, ">u4").astype(np.uint32) for part in (parameters, network))
        )


def count_neurons(chromosomes: Genes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return how many neurons, and how many standard ones, each row of genes has."""
    identifiers = chromosomes >> VALUE_BITS
    return (identifiers <= LAST_MODULATORY).sum(axis=1), (identifiers <= LAST_STANDARD).sum(axis=1)


def as_genes(genomes: NDArray[np.uint8]) -> Genes:
    """Return rows of bytes as rows of genes: the parameters', then the network's."""
    return np.ascontiguousarray(genomes).view(">u4").astype(np.uint32)


@compiled
def real_value(gene: int) -> float:
    """Return a gene's value as a real number within ±1 (Eq. 4)."""
    return (gene & LARGEST_VALUE) / LARGEST_VALUE * 2.0 - 1.0


@compiled
def equal_bits(first: int, second: int) -> int:
    count, differing = VALUE_BITS, first ^ second
    while differing:
        differing &= differing - 1
        count -= 1
    return count


@compiled
def similarity_weight(input_terminal: int, output_terminal: int) -> float:
    """Return the weight of the synapse between two terminals, from their similarity (Eq. 5)."""
    total = real_value(input_terminal) + real_value(output_terminal)
    return equal_bits(input_terminal, output_terminal) * total / (VALUE_BITS * 2)


@compiled
def synapse_exists(input_terminal: int, output_terminal: int) -> bool:
    if input_terminal == NO_TERMINAL or output_terminal == NO_TERMINAL:
        return False
    return equal_bits(input_terminal, output_terminal) // 4 % 3 != 0


@compiled
def read_neurons(genes: Genes, neurons: NDArray[np.int64]) -> int:
    """Fill a row of `neurons` for each neuron of the chromosome, and return their number."""
    count = 0
    for gene in genes:
        identifier, value = np.int64(gene) >> VALUE_BITS, np.int64(gene) & LARGEST_VALUE
        if identifier <= LAST_MODULATORY:
            neurons[count, TYPE] = STANDARD if identifier <= LAST_STANDARD else MODULATORY
            neurons[count, VALUE] = value
            neurons[count, INPUT] = neurons[count, OUTPUT] = NO_TERMINAL
            count += 1
        elif count and neurons[count - 1, INPUT] == NO_TERMINAL:
            neurons[count - 1, INPUT] = value
        elif count and neurons[count - 1, OUTPUT] == NO_TERMINAL:
            neurons[count - 1, OUTPUT] = value
    return count
