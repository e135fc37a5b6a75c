"""A card as one or more messages, each within Discord's limits."""

import io
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.cards.card import Card, ControlRow, Tone, page_buttons
from bot.delivery import controls, markdown
from bot.delivery.symbols import Symbols
from bot.files.writing import File

_COLOURS: dict[Tone, int] = {
    "plain": 0x5865F2,
    "success": 0x2EB872,
    "partial": 0xF0B232,
    "failure": 0xDA373C,
    "secret": 0x80848E,
}
_CONTENT, _DESCRIPTION, _TITLE, _FOOTER = 2000, 4096, 256, 1024  # so that an embed stays under 6,000 in all
_PINGS = 100
_PICTURE = "chart.png"


@dataclass
class Message:
    content: str = ""
    embed: discord.Embed | None = None
    rows: list[ControlRow] = field(default_factory=list)
    file: File | None = None
    alt_text: str | None = None
    pings: tuple[int, ...] = ()

    def to_send(self) -> dict[str, Any]:
        """Return the arguments for sending.

        Empty ones are left out, since discord.py's senders differ in which empty values they take.
        """
        parts: dict[str, Any] = {"content": self.content or None}
        if self.embed is not None:
            parts["embed"] = self.embed
        if self.file:
            parts["files"] = self._files()
        if any(self.rows):
            parts["view"] = controls.view(self.rows)
        if self.pings:
            users = [discord.Object(member) for member in self.pings]
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return parts

    def to_replace(self) -> dict[str, Any]:
        """Return the arguments for an edit that leaves nothing of the old message. An edit never pings."""
        return {
            "content": self.content,
            "embed": self.embed,
            "attachments": self._files(),
            "view": controls.view(self.rows) if any(self.rows) else None,
            "allowed_mentions": discord.AllowedMentions.none(),
        }

    def _files(self) -> list[discord.File]:
        if self.file is None:
            return []
        return [discord.File(io.BytesIO(self.file.data), self.file.name, description=self.alt_text)]


def render(card: Card, symbols: Symbols) -> list[Message]:
    lead, *lines = symbols.resolved([card.lead, *card.lines])
    footnote = " · ".join(filter(None, (*(each.removesuffix(".") for each in card.workings), card.footnote)))
    if markdown.length(footnote) > _FOOTER:  # which can't be paged
        footnote = card.footnote
        lines.extend([each] for each in card.workings)
    pages, rows = markdown.pages(lines, _DESCRIPTION if card.title else _CONTENT), list(card.rows)
    if card.pager and len(pages) > 1:
        page = min(card.page, len(pages) - 1)
        rows.append(page_buttons(card.pager, page, more=page + 1 < len(pages)))
        footnote, pages = f"Page {page + 1} of {len(pages)}. {footnote}", [pages[page]]
    messages = [Message(embed=_embed(card, text)) if card.title else Message(text) for text in pages]

    first, last = messages[0], messages[-1]
    first.pings, last.rows = tuple(dict.fromkeys(card.pings))[:_PINGS], rows
    if first.embed is not None and last.embed is not None:
        first.content = markdown.write(lead)
        if card.is_news:
            first.content = f"{markdown.write(card.headline)}\n{first.content}".strip()
        else:
            first.embed.title = markdown.fit(markdown.escape(card.title), _TITLE)
            if card.author:
                first.embed.set_author(name=markdown.fit(card.author, _TITLE))
        if card.portrait:
            first.embed.set_thumbnail(url=card.portrait)
        if footnote:
            last.embed.set_footer(text=markdown.fit(footnote, _FOOTER))
        if card.picture:
            last.embed.set_image(url=f"attachment://{_PICTURE}")
            last.file = File(_PICTURE, card.picture.png)
            last.alt_text = markdown.fit(card.picture.alt_text, 1024)
    if card.files:
        last.file = card.files[0]
    return messages + [Message(file=file) for file in card.files[1:]]


def _embed(card: Card, text: str) -> discord.Embed:
    return discord.Embed(description=text, colour=_COLOURS[card.tone])
