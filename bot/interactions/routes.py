"""Finding the handler of a button, menu or form by its id."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import fields
from typing import Any, TypeVar

from bot.cards.card import Action
from bot.delivery.controls import parse_custom_id

A = TypeVar("A", bound=Action)
Handler = Callable[[Any, Any, A], Awaitable[None]]
"""A cog's method, which takes the context and the action."""


def handles(kind: type[A]) -> Callable[[Handler[A]], Handler[A]]:
    """Mark a cog's method as the handler of an action."""

    def mark(handler: Handler[A]) -> Handler[A]:
        vars(handler)["action"] = kind
        return handler

    return mark


class Routes:
    def __init__(self) -> None:
        self.kinds: dict[str, type[Action]] = {}
        self._handlers: dict[str, Callable[[Any, Action], Awaitable[None]]] = {}

    def add(self, cog: object) -> None:
        for name, function in inspect.getmembers(type(cog), inspect.isfunction):
            if kind := vars(function).get("action"):
                if kind.id in self.kinds:
                    raise ValueError(f"Two handlers claim the action id {kind.id}.")
                self.kinds[kind.id], self._handlers[kind.id] = kind, getattr(cog, name)

    def action_of(self, custom_id: str) -> Action | None:
        id_, values = parse_custom_id(custom_id)
        kind = self.kinds.get(id_)
        return kind(*values) if kind and len(fields(kind)) == len(values) else None

    def handler_of(self, action: Action) -> Callable[[Any, Action], Awaitable[None]]:
        return self._handlers[action.id]
