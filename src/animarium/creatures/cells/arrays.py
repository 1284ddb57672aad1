"""The state of a field, as arrays with a row for each slot that a cell may take."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.creatures.cells.book import HIDDEN, INPUTS, MAX_BONDS

Singles = NDArray[np.float32]
Integers = NDArray[np.int32]

STEP_SECONDS = 0.01
MAX_RADIUS = 0.16
FREE = -1

X, Y, Z, RADIUS = range(4)
ABSORPTION, GLOW, MASS, TRAITS = 0, 3, 6, 8
"""Columns of `traits`. The first two are each red, green and blue; the last is the radius."""
SIGNAL, LENGTH, ENERGY = (MAX_BONDS * n for n in range(3))
"""Inputs and outputs alike start with these, for each bond."""
LIGHT, TOUCH, BIAS = (3 * MAX_BONDS + n for n in (0, 3, 4))
READ, EAT, FUSE, EMIT = (3 * MAX_BONDS + n for n in range(4))
PORTS = 24
"""Inputs, or outputs, padded to whole lanes."""
OUTPUT_WEIGHTS = INPUTS * HIDDEN
THRESHOLD = 0.5
"""That an output must pass to move a muscle, to fuse or to emit."""

BOOK_LENGTH, MARKER, ADVANCE, POSITION, WAITING, SINCE = range(6)
"""Columns of `reading`. POSITION is where the Bookmarker stands, and WAITING an action or IDLE."""
UNSOUGHT, IDLE = -2, -1
TRIBE, GENERATION, CHANGES = range(3)
"""Columns of `pedigree`."""
ANCESTORS = 8
CHANGE_KINDS = ("substitution", "insertion", "deletion", "partial copy", "fusion")
SUBSTITUTION, INSERTION, DELETION, PARTIAL_COPY, FUSION = range(5)

EVENTS = ("births", "deaths", "bites", "fusions", "emissions", "mutations", "transports")
STEPS, TOP, LIVING, SPARE, BIRTHS, DEATHS, BITES, FUSIONS, EMISSIONS, MUTATIONS, TRANSPORTS = range(
    11
)
"""Indices of `counts`. No slot from TOP on has been used, and SPARE below it are free again."""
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
"""Indices of `ledger`. The first four are gains, the next three losses, and the last is neither."""
LOG_A, INTEGRAL = range(2)


class Cells(NamedTuple):
    alive: NDArray[np.bool_]
    pinned: NDArray[np.float64]
    """The energy at which a cell is held, and it is held in place too; zero for a free one."""
    place: Singles
    velocity: Singles
    energy: NDArray[np.float64]
    traits: Singles
    weights: NDArray[np.int16]
    """In 256ths: a row of hidden weights for each input, then of output weights for each hidden."""
    inputs: Singles
    outputs: Singles
    degree: Integers
    partners: Integers
    sockets: NDArray[np.int8]
    """Which of the partner's bonds each bond is."""
    rest_lengths: Singles
    couplings: Singles
    reading: Integers
    pedigree: NDArray[np.int64]
    ancestry: NDArray[np.int64]
    """A ring of the latest changes to its Book: a random name, the step, the kind, the length."""
    spare: Integers
    books: NDArray[np.uint8]
    counts: NDArray[np.int64]
    ledger: NDArray[np.float64]
    regulator: NDArray[np.float64]
    random: NDArray[np.uint64]


BY_CELL = Cells._fields[: Cells._fields.index("spare")]
WHOLE_FIELD = Cells._fields[Cells._fields.index("counts") :]


def make_cells(slots: int, book_length: int) -> Cells:
    """Memory is taken only as slots are used."""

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
        spare=rows(np.int32),
        books=rows(np.uint8, book_length),
        counts=np.zeros(TRANSPORTS + 1, np.int64),
        ledger=np.zeros(len(FLOWS)),
        regulator=np.zeros(2),
        random=np.zeros(1, np.uint64),
    )


class Parameters(NamedTuple):
    """The settings, as compiled code takes them."""

    half_x: float
    half_y: float
    ground: Singles
    friction: float
    photons: float
    """Per step, over the whole field."""
    flux: float
    """Photons per second and square metre by which a birth is priced."""
    sun_period: float
    conversion: tuple[float, float, float]
    upkeep: float
    death_energy: float
    birth_share: float
    target: float
    """Zero holds A fixed."""
    a_range: tuple[float, float]
    gains: tuple[float, float]
    delta_s: float
    alpha: float
    beta: float
    predation: bool
    fusion: bool
