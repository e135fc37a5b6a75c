"""The one place where a Secret is opened."""

from typing import TypeVar

from bot.play.secret import Secret

T = TypeVar("T")


class Leak(Exception):
    """A Secret was about to be shown to someone who isn't among its readers."""


def opened_for(reader: int | None, shown: Secret[T] | T) -> T:
    """Return what a member, or with None a whole channel, is to be shown."""
    if not isinstance(shown, Secret):
        return shown
    if reader not in shown.readers:
        raise Leak
    return shown._value  # noqa: SLF001
