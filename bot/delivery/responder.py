"""Answering one request: a method for each audience."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.cards import refusals
from bot.cards.card import Card, Form, draw, notice, with_files
from bot.delivery import controls, failures
from bot.delivery.render import Message, render
from bot.delivery.reply import WORKING, Reply
from bot.delivery.secrets import opened_for
from bot.delivery.sender import OutboxSender, Outcome
from bot.delivery.transport import nonce
from bot.files.writing import File
from bot.play.messages import sending
from bot.play.messages.outbox import Stale
from bot.play.request import Request
from bot.play.rolls import copies
from bot.play.rolls.saving import Receipt
from bot.play.secret import Secret
from bot.records.roll import Roll
from bot.rules.refusal import Refusal

_MANY_LINES = 100  # so many are laid out in a thread, to keep other tables going


class Responder:
    def __init__(self, request: Request, reply: Reply, sender: OutboxSender) -> None:
        self.request = request
        self._reply = reply
        self._sender = sender
        self._outcomes: list[Outcome] = []

    @property
    def clicked_in_private(self) -> bool:
        return self._reply.clicked_in_private

    def render(self, card: Card) -> list[Message]:
        return render(card, self._sender.symbols)

    async def to_table(self, card: Card) -> None:
        """Answer in public, which shows everyone the command's options. A change owes its own."""
        for at, page in enumerate(self.render(card)):
            await self._reply.publicly(page, nonce(self.request.id, at))

    async def to_invoker(self, card: Card | Secret[Card], *, in_place: bool = False) -> None:
        """Answer in private. With `in_place`, a click on a private message changes that message."""
        opened = opened_for(self.request.member, card)
        pages = (
            await asyncio.to_thread(self.render, opened)
            if len(opened.lines) > _MANY_LINES
            else self.render(opened)
        )
        if in_place:
            self.replace_clicked()
        for page in pages:
            await self._reply.privately(page)

    @asynccontextmanager
    async def long_work(self, kind: str) -> AsyncIterator[None]:
        """Say so if this takes a while, and wait for the server's earlier work of the same kind."""
        self._reply.expect_delay()
        async with self._sender.turn_of(self.request.guild, kind):
            yield

    @asynccontextmanager
    async def file_work(self) -> AsyncIterator[None]:
        """Do the same for reading or writing a file, of which the whole process holds one at a time."""
        async with self.long_work("files"), self._sender.one_file:
            yield

    async def send_files(self, words: str, files: AsyncIterator[File | Secret[File]]) -> None:
        """Answer in private with each file as it is written. The first comes with `words`."""
        if self.request.message:  # the message that was clicked may have other buttons to press yet
            await self._reply.privately(WORKING)
        async with self.long_work("files"):
            while await self._send_next(words, files):
                words = ""

    async def _send_next(self, words: str, files: AsyncIterator[File | Secret[File]]) -> bool:
        """Each file takes its own turn, so that another server waits for one and not for a whole history."""
        async with self._sender.one_file:
            if file := await anext(files, None):
                await self.to_invoker(with_files(words, [opened_for(self.request.member, file)]))
            return file is not None

    async def open_form(self, form: Form | Secret[Form]) -> None:
        modal = controls.modal(opened_for(self.request.member, form), self.request.id)
        if not await self._reply.open_form(modal):
            raise Refusal("I was too slow for Discord to open the form. Please try again.")

    async def show(self, rolled: Roll | Receipt | None) -> None:
        """Show what a roll's use case returned. An open roll is owed only if one quick answer won't do."""
        if isinstance(rolled, Receipt):
            await self.to_invoker(draw(rolled))
        elif rolled:
            first, *more = self.render(draw(rolled))
            if not more:
                with suppress(discord.HTTPException, *failures.NETWORK):
                    copies.link(self.request, rolled, await self._reply.publicly(first, nonce(rolled.id, 0)))
                    return
            await copies.owe_card(self.request, rolled)

    async def edit_clicked(self, card: Card) -> None:
        """Answer a click by changing its public message, where nothing has been saved."""
        (page,) = self.render(card)
        await self._reply.edit(page.to_replace)

    def expect_delay(self) -> None:
        self._reply.expect_delay()

    def replace_clicked(self) -> None:
        """Let the next answer take the place of the message that was clicked, if that one is private."""
        self._reply.replace_clicked()

    def check_may_post(self) -> None:
        interaction = self._reply.interaction
        if found := failures.obstacle(interaction.channel, interaction.app_permissions):
            raise Refusal(f"I can't post in this channel: {found}")

    async def send_owed(self) -> list[Outcome]:
        """Send what the request owes, and return the outcome of all that it has owed so far."""
        self._outcomes += await self._sender.send_owed(self.request, self._reply)
        return self._outcomes

    async def has_arrived(self) -> bool:
        """Send what the request owes, and return whether the first message arrived."""
        return any(each.state == "arrived" for each in (await self.send_owed())[:1])

    async def redraw_stale(self, stale: Stale) -> None:
        if stale.subject:
            self.replace_clicked()
            await sending.redraw_stale(self.request, stale, private=self.clicked_in_private)
            await self.send_owed()
        elif self._reply.can_edit(self.request.message or 0):
            await self._reply.edit(lambda: {"view": None})

    async def finish(self) -> None:
        """Send what is still owed, say if any of it is delayed, and leave no interaction unanswered."""
        delayed = [each for each in await self.send_owed() if each.state == "delayed"]
        if self._reply.is_lost:
            return
        matters = [
            each
            for each in delayed
            if each.subject.if_undelivered in ("report", "hold") or not self._reply.has_responded
        ]
        if matters:
            await self.to_invoker(refusals.delayed(matters[0].cause))
        elif self._reply.is_unanswered:
            await self._reply.finish(self.render(notice("Done."))[0])

    async def show_held(self) -> None:
        """Follow the answer with what could not reach this member by direct message."""
        request, reply = self.request, self._reply
        if (request.guild, request.member) in self._sender.holding and not (
            reply.opened_form or reply.is_lost
        ):
            if not await sending.release_held(request):
                self._sender.holding.discard((request.guild, request.member))
            await self.send_owed()
