"""Dice faces and clickable commands. Both need ids from Discord, and are plain text until those are known."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import discord
from discord import app_commands

from bot.cards import faces
from bot.cards.faces import Face
from bot.cards.text import Command, Dice, Markup, Span, Styled, TextLine, bold, joined, struck

_LARGEST_POOL = 12
_MOST_FACES = 40  # on one card. Each takes about 40 of a message's characters.


class Symbols:
    def __init__(self) -> None:
        self._faces: dict[Face, Markup] = {}
        self._commands: dict[str, int] = {}

    def learn_commands(self, commands: Iterable[app_commands.AppCommand]) -> None:
        def names(node: app_commands.AppCommand | app_commands.AppCommandGroup) -> Iterator[str]:
            inner = [each for each in node.options if isinstance(each, app_commands.AppCommandGroup)]
            yield from (
                (f"{node.name} {name}" for each in inner for name in names(each)) if inner else [node.name]
            )

        self._commands = {name: command.id for command in commands for name in names(command)}

    async def learn_faces(self, client: discord.Client, *, may_upload: bool) -> bool:
        """Find the application's emojis, and upload those that it lacks. Return whether it has them all."""
        emojis = {each.name: each for each in await client.fetch_application_emojis()}
        for face in faces.every_face():
            if face.name not in emojis:
                if not may_upload:
                    return False
                image = await asyncio.to_thread(faces.draw, face)
                emojis[face.name] = await client.create_application_emoji(name=face.name, image=image)
        self._faces = {face: Markup(f"<:{face.name}:{emojis[face.name].id}>") for face in faces.every_face()}
        return True

    def resolved(self, lines: Sequence[TextLine]) -> list[TextLine]:
        """Return lines with every `Dice` and `Command` put as it can be shown now."""
        as_faces = (
            sum(len(span.faces) for line in lines for span in line if isinstance(span, Dice)) <= _MOST_FACES
        )
        return [[each for span in line for each in self._span(span, as_faces=as_faces)] for line in lines]

    def _span(self, span: Span, *, as_faces: bool) -> Sequence[Span]:
        if isinstance(span, Command):
            return self._command(span)
        if not isinstance(span, Dice):
            return (span,)
        if as_faces and self._faces and span.sides in faces.SIDES and len(span.faces) <= _LARGEST_POOL:
            return [
                self._faces[Face(span.sides, face, at in span.discarded)]
                for at, face in enumerate(span.faces)
            ]
        return [span.mark, *_numbers(span)]

    def _command(self, command: Command) -> Sequence[Span]:
        words = command.text.removeprefix("/").split(" ")
        for length in (3, 2, 1):
            name, rest = " ".join(words[:length]), " ".join(words[length:])
            if name in self._commands:
                after: TextLine = [" ", Styled(rest, "code") if command.is_example else rest] if rest else []
                return [Markup(f"</{name}:{self._commands[name]}>"), *after]
        return [Styled(command.text, "code") if command.is_example else command.text]


def _numbers(dice: Dice) -> TextLine:
    """Show dice with the discards struck. Kept neighbours share a span, to save markdown elements."""
    spans: TextLine = []
    for is_discarded, run in groupby(enumerate(dice.faces), key=lambda each: each[0] in dice.discarded):
        texts = [str(face) for _, face in run]
        kept = [bold("  ".join(texts[at : at + 50])) for at in range(0, len(texts), 50)]
        spans += map(struck, texts) if is_discarded else kept
    return joined(spans, "  ")
