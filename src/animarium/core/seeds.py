"""Random streams depend on a seed and on names, never on order or process."""

import hashlib

import numpy as np


def stream_seed(seed: int, *names: str | int) -> int:
    """Return a 63-bit seed for the stream that `names` identify."""
    key = "/".join(map(str, (seed, *names))).encode()
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest(), "big") >> 1


def stream(seed: int, *names: str | int) -> np.random.Generator:
    """Return the generator of the stream that `names` identify."""
    return np.random.Generator(np.random.PCG64(stream_seed(seed, *names)))
