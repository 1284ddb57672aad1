"""A field's state is held in arrays, with a row for each slot that a cell may take."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.creatures.cells.book import HIDDEN, INPUTS, MAX_BONDS

Singles = NDArray[np.float32]
Integers = NDArray[np.int32]

STEP_SECONDS = 0.01
ROUND = 10
"""Cells read their Books, are born, die and find their neighbours once in this many steps."""
MAX_RADIUS = 0.16
FREE = -1

X, Y, Z, RADIUS = range(4)
ABSORPTION, GLOW, MASS, TRAITS = 0, 3, 6, 8
"""These index `traits`. Absorption and glow each take red, green and blue; the radius is last."""
SIGNAL, LENGTH, ENERGY = (MAX_BONDS * n for n in range(3))
"""A cell's inputs and outputs both start with these three groups, each with one value per bond."""
LIGHT, TOUCH, BIAS = (3 * MAX_BONDS + n for n in (0, 3, 4))
READ, EAT, FUSE, EMIT = (3 * MAX_BONDS + n for n in range(4))
PORTS = 24
"""A cell has this many inputs, and outputs, once they are padded to whole SIMD vectors."""
OUTPUT_WEIGHTS = INPUTS * HIDDEN
THRESHOLD = 0.5
"""An output must exceed this to move a muscle, to fuse or to emit light."""

BOOK_LENGTH, MARKER, ADVANCE, POSITION, WAITING, SINCE = range(6)
"""These index `reading`. POSITION is where the Bookmarker stands; WAITING is an action or IDLE."""
UNSOUGHT, IDLE = -2, -1
TRIBE, GENERATION, CHANGES = range(3)
"""These are the columns of `pedigree`."""
ANCESTORS = 8
CHANGE_KINDS = ("substitution", "insertion", "deletion", "partial copy", "fusion")
SUBSTITUTION, INSERTION, DELETION, PARTIAL_COPY, FUSION = range(5)

EVENTS = ("births", "deaths", "bites", "fusions", "emissions", "mutations", "transports")
STEPS, TOP, LIVING, SPARE, BIRTHS, DEATHS, BITES, FUSIONS, EMISSIONS, MUTATIONS, TRANSPORTS = range(
    11
)
"""These index `counts`. No slot from TOP on has been used, and SPARE slots below it are free."""
FLOWS = (
    "founded",
    "fed",
    "sunlight",
    "glow_absorbed",
    "glow_emitted",
    "upkeep",
    "died",
    "transported",
)
FOUNDED, FED, SUNLIGHT, GLOW_ABSORBED, GLOW_EMITTED, UPKEEP, DIED, TRANSPORTED = range(8)
"""These index the energy `ledger`: four gains, three losses, and a last one that is neither."""
LOG_A, INTEGRAL = range(2)


class Cells(NamedTuple):
    alive: NDArray[np.bool_]
    pinned: NDArray[np.float64]
    """A pinned cell is held in place and at this energy. It is zero for a free cell."""
    place: Singles
    velocity: Singles
    energy: NDArray[np.float64]
    traits: Singles
    weights: NDArray[np.int16]
    """Weights are in 256ths, with a row for each input and then one for each hidden neuron."""
    inputs: Singles
    outputs: Singles
    degree: Integers
    partners: Integers
    sockets: NDArray[np.int8]
    """For each of a cell's bonds, this is the index of the same bond in its partner."""
    rest_lengths: Singles
    couplings: Singles
    reading: Integers
    pedigree: NDArray[np.int64]
    ancestry: NDArray[np.int64]
    """This ring buffer holds the Book's latest changes: a random id, step, kind and length."""
    anchor: Singles
    """A cell was here when the round began. Its neighbours are listed by these places."""
    taxon: NDArray[np.int64]
    """This is the type that the cell, or else its nearest ancestor, had at the latest survey."""
    spare: Integers
    settled: NDArray[np.uint8]
    """This is 1 plus the touch with which a network last ran, or 0 if another input has changed."""
    flags: NDArray[np.uint8]
    """These sum up the outputs of a settled cell, which would be slow to fetch."""
    buds: NDArray[np.float64]
    """A cell that is saving up for a bud has its gain per photon and its radius here, or else 0.

    These three only spare work, and are not saved.
    """
    books: NDArray[np.uint8]
    counts: NDArray[np.int64]
    ledger: NDArray[np.float64]
    regulator: NDArray[np.float64]
    random: NDArray[np.uint64]


BY_CELL = Cells._fields[: Cells._fields.index("spare")]
WHOLE_FIELD = Cells._fields[Cells._fields.index("counts") :]


def make_cells(slots: int, book_length: int) -> Cells:
    """Return the arrays of an empty field, which take up memory only as slots are used."""

    def rows(kind: Any, *shape: int) -> NDArray[Any]:
        return np.zeros((slots, *shape), kind)

    return Cells(
        alive=rows(bool),
        pinned=rows(float),
        place=rows(np.float32, 4),
        velocity=rows(np.float32, 3),
        energy=rows(float),
        traits=rows(np.float32, TRAITS),
        weights=rows(np.int16, OUTPUT_WEIGHTS + HIDDEN * PORTS),
        inputs=rows(np.float32, PORTS),
        outputs=rows(np.float32, PORTS),
        degree=rows(np.int32),
        partners=rows(np.int32, MAX_BONDS),
        sockets=rows(np.int8, MAX_BONDS),
        rest_lengths=rows(np.float32, MAX_BONDS),
        couplings=rows(np.float32, MAX_BONDS),
        reading=rows(np.int32, SINCE + 1),
        pedigree=rows(np.int64, CHANGES + 1),
        ancestry=rows(np.int64, ANCESTORS, 4),
        anchor=rows(np.float32, 3),
        taxon=rows(np.int64),
        spare=rows(np.int32),
        settled=rows(np.uint8),
        flags=rows(np.uint8),
        buds=rows(float, 2),
        books=rows(np.uint8, book_length),
        counts=np.zeros(TRANSPORTS + 1, np.int64),
        ledger=np.zeros(len(FLOWS)),
        regulator=np.zeros(2),
        random=np.zeros(1, np.uint64),
    )


class Parameters(NamedTuple):
    """These are a field's settings, in the form that compiled code takes."""

    half_x: float
    half_y: float
    ground: Singles
    friction: float
    photons: float
    """This many photons fall on the whole field in each step."""
    flux: float
    """The cost of a birth assumes this many photons per second and square metre."""
    sun_period: float
    conversion: tuple[float, float, float]
    upkeep: float
    death_energy: float
    birth_share: float
    least_endowment: float
    target: float
    """The upkeep base A is regulated towards this population. Zero holds A fixed."""
    a_range: tuple[float, float]
    gains: tuple[float, float]
    delta_s: float
    alpha: float
    beta: float
    predation: bool
    fusion: bool
