"""These functions read a Book, the string of characters that is a cell's genome.

A character is a number below 64, and a marker is two of them as one number.
"""

import string

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled

Text = NDArray[np.uint8]

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+-"
ACTIONS = ("expand", "connect", "disconnect", "transition")
EXPAND, CONNECT, DISCONNECT, TRANSITION = range(4)
NOWHERE = -1

MAX_BONDS = 6
INPUTS, HIDDEN, OUTPUTS = 3 * MAX_BONDS + 5, 8, 3 * MAX_BONDS + 4
TRAIT_CHARACTERS = 14
BODY_CHARACTERS = TRAIT_CHARACTERS + 2 * HIDDEN * (INPUTS + OUTPUTS)
"""An expansion's record starts with this many characters: the new cell's traits, then weights."""
COPY_FROM, COPY_TO, CHILD_MARKER, CHILD_ADVANCE, RECORD = (
    BODY_CHARACTERS + n for n in (0, 3, 6, 9, 10)
)
_STRETCH = 64


def encode(text: str) -> Text:
    return np.array([ALPHABET.index(character) for character in text], np.uint8)


def decode(text: Text) -> str:
    return text.tobytes().decode("ascii").translate(ALPHABET)


@compiled
def pair(book: Text, first: int, stride: int) -> int:
    """Return two characters, `stride` apart, as one number. Every index into a Book wraps."""
    return int(book[first % len(book)]) * 64 + int(book[(first + stride) % len(book)])


@compiled
def find(book: Text, marker: int) -> int:
    """Return the index at which a marker first occurs in a Book, or NOWHERE."""
    high, low, start = np.uint8(marker >> 6), np.uint8(marker & 63), 0
    while start + _STRETCH < len(book):  # a stretch at a time, which the compiler vectorises
        these, following, found = book[start:], book[start + 1 :], False
        for index in range(_STRETCH):
            found |= (these[index] == high) & (following[index] == low)
        if found:
            break
        start += _STRETCH
    for index in range(start, len(book)):
        if book[index] == high and book[(index + 1) % len(book)] == low:
            return index
    return NOWHERE


@compiled
def action_at(book: Text, position: int) -> int:
    """Return the action after the marker at `position`. An expansion's record starts 3 later."""
    return int(book[(position + 2) % len(book)]) // 16


@compiled
def read_on(book: Text, position: int, advance: int, record: int) -> tuple[int, int]:
    """Return the next Bookmarker and Advance, if an expansion's record has `record` characters."""
    start = position + 3 + record * (action_at(book, position) == EXPAND) + advance
    return pair(book, start, 2), int(book[(start + 3) % len(book)])


@compiled
def copied_range(book: Text, record: int) -> tuple[int, int]:
    """Return the start and length of the part a child inherits; a missing marker means that end."""
    start, end = (
        find(book, pair(book, record + COPY_FROM, 2)),
        find(book, pair(book, record + COPY_TO, 2)),
    )
    start, end = max(start, 0), len(book) if end == NOWHERE else end + 2
    return start, (end - start - 1) % len(book) + 1
