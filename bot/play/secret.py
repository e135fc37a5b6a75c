"""The wrapper around everything that only some members may read."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")


class Secret(Generic[T_co]):
    """A value with its readers. It can be turned into another Secret, and only `delivery` can open one."""

    __slots__ = ("_value", "readers")

    def __init__(self, value: T_co, readers: Iterable[int]) -> None:
        self._value = value
        self.readers = frozenset(readers)

    def map(self, change: Callable[[T_co], U]) -> "Secret[U]":
        return Secret(change(self._value), self.readers)

    def __repr__(self) -> str:
        return "Secret(…)"
