"""The wrapper that makes a leak a type error."""

from collections.abc import Callable
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")


class Secret(Generic[T_co]):
    """For a table's SysAdmins alone. It can be turned into another Secret; only `delivery` opens one."""

    __slots__ = ("_value",)

    def __init__(self, value: T_co) -> None:
        self._value = value

    def map(self, change: Callable[[T_co], U]) -> "Secret[U]":
        return Secret(change(self._value))

    def __repr__(self) -> str:
        return "Secret(…)"
