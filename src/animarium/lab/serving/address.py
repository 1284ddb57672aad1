"""A page server listens on 127.0.0.1, and answers only those who know its secret."""

import secrets
from typing import NamedTuple

SECRET_HEADER = "X-Animarium-Secret"


class Address(NamedTuple):
    port: int
    secret: str


def same_secret(given: object, secret: str) -> bool:
    return secrets.compare_digest(str(given).encode(errors="replace"), secret.encode())
