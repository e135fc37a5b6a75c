"""Where faces come from."""

import secrets
from collections.abc import Callable

Die = Callable[[int], int]
"""Given a number of sides, rolls one die."""


def fair_die(sides: int) -> int:
    """Roll with the operating system's generator."""
    return secrets.randbelow(sides) + 1
