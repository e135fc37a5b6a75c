"""Answering one request: a method for each audience."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.cards import refusals
from bot.cards.card import Card, Form, draw, notice, with_files
from bot.delivery import controls, failures
from bot.delivery.courier import Courier
from bot.delivery.dispatch import Dispatch
from bot.delivery.long_work import LongWork
from bot.delivery.render import Message, render
from bot.delivery.reply import WORKING, Reply
from bot.delivery.secrets import opened_for
from bot.delivery.transport import nonce
from bot.files.writing import File
from bot.play.messages import sending, waiting
from bot.play.messages.outbox import Stale, Subject
from bot.play.messages.sending import Outcome
from bot.play.request import Request
from bot.play.rolls import copies
from bot.play.rolls.saving import Receipt
from bot.play.secret import Secret
from bot.records.outbox import OutboxRow
from bot.records.roll import Roll
from bot.rules.refusal import Refusal

_MANY_LINES = 100  # so many are laid out in a thread, to keep other tables going

Describe = Callable[[Sequence[Outcome]], Card | Secret[Card] | None]


class _Confirmation(NamedTuple):
    describe: Describe
    in_place: bool


class Responder:
    def __init__(self, request: Request, reply: Reply, courier: Courier, long_work: LongWork) -> None:
        self.request = request
        self._reply = reply
        self._courier = courier
        self._long_work = long_work
        self._dispatch = Dispatch(courier, request, reply)
        self._confirmation: _Confirmation | None = None
        self._has_told_of_delay = False

    @property
    def clicked_in_private(self) -> bool:
        return self._reply.clicked_in_private

    def render(self, card: Card) -> list[Message]:
        return render(card, self._courier.symbols)

    async def to_table(self, card: Card) -> None:
        """Answer in public, which shows the command's options. Only for replies that change nothing."""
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
        elif self.request.id in self.request.owed:  # the request's own answer is its first
            await self._dispatch.send(wait_for=lambda _: False)
        self._dispatch.start_the_rest()
        for page in pages:
            await self._reply.privately(page)

    def confirm(self, card: Card | Secret[Card], *, in_place: bool = False) -> None:
        """Answer in private once the request's new messages have arrived. If one fails, say why instead."""

        def describe(outcomes: Sequence[Outcome]) -> Card | Secret[Card] | None:
            return card if all(each.state == "arrived" for each in outcomes) else None

        self._confirmation = _Confirmation(describe, in_place)

    def report(self, describe: Describe) -> None:
        """Answer in private with what became of the request's new messages."""
        self._confirmation = _Confirmation(describe, in_place=False)

    @asynccontextmanager
    async def long_work(self, kind: str) -> AsyncIterator[None]:
        """Say so if this takes a while, and wait for the server's earlier work of the same kind."""
        self._reply.expect_delay()
        async with self._long_work.lanes[self.request.guild, kind]:
            yield

    @asynccontextmanager
    async def file_work(self) -> AsyncIterator[None]:
        """Wait for a turn to read or write a file, and say so if this takes a while."""
        async with self.long_work("files"), self._long_work.file_turn():
            yield

    async def send_files(self, words: str, files: AsyncIterator[File | Secret[File]]) -> None:
        """Answer in private with each file as it is written. The first comes with `words`."""
        if self.request.message:  # the message that was clicked may have other buttons to press yet
            await self._reply.privately(WORKING)
        async with self.long_work("files"):
            while await self._send_next(words, files):
                words = ""

    async def _send_next(self, words: str, files: AsyncIterator[File | Secret[File]]) -> bool:
        """Write and send one file. Each takes a turn, so another server never waits for a whole history."""
        async with self._long_work.file_turn():
            if file := await anext(files, None):
                await self.to_invoker(with_files(words, [opened_for(self.request.member, file)]))
            return file is not None

    async def open_form(self, form: Form | Secret[Form]) -> None:
        modal = controls.modal(opened_for(self.request.member, form), self.request.id)
        if not await self._reply.open_form(modal):
            raise Refusal("I was too slow for Discord to open the form. Please try again.")

    async def show(self, rolled: Roll | Receipt | None) -> None:
        """Show a roll or receipt. An open roll goes through the outbox only if one quick answer fails."""
        if isinstance(rolled, Receipt):
            await self.to_invoker(draw(rolled))
        elif rolled:
            first, *more = self.render(draw(rolled))
            if not more:
                with suppress(*failures.REQUEST_ERRORS):
                    copies.link(self.request, rolled, await self._reply.publicly(first, nonce(rolled.id, 0)))
                    return
            await copies.owe_card(self.request, rolled)

    async def edit_clicked(self, card: Card) -> None:
        """Answer a click by changing its public message, where nothing has been saved."""
        (page,) = self.render(card)
        await self._reply.edit(page.to_replace)

    async def prepare_to_write_to(self, members: Collection[int]) -> None:
        """Do what can be done ahead of some direct messages."""
        await self._courier.direct_messages.prepare(self.request.guild, members)

    def expect_delay(self) -> None:
        self._reply.expect_delay()

    def replace_clicked(self) -> None:
        """Let the next answer take the place of the message that was clicked, if that one is private."""
        self._reply.replace_clicked()

    def check_may_post(self) -> None:
        interaction = self._reply.interaction
        if found := failures.obstacle(interaction.channel, interaction.app_permissions):
            raise Refusal(f"I can't post in this channel: {found}")

    async def redraw_stale(self, stale: Stale) -> None:
        if await sending.redraw_stale(self.request, stale, private=self.clicked_in_private):
            self.replace_clicked()
            await self._dispatch.send(wait_for=lambda _: False)
        elif self.request.message and self._reply.can_edit(self.request.message):
            await self._reply.edit(lambda: {"view": None})

    async def finish(self) -> None:
        """Send all that the request owes, leave no interaction unanswered, and say what is delayed."""
        try:
            await self._answer()
            await self._show_waiting()
            for work in self.request.afterwards:
                await work()
        finally:
            await self._dispatch.send()
            await self._reply.until_cleared()
        await self._tell_of_delay(lambda each: each.subject.if_undelivered == "report")

    async def _answer(self) -> None:
        """Give the request's own answers. Only a confirmation waits for messages that go elsewhere."""
        await self._dispatch.send(wait_for=lambda _: False)
        if self._confirmation or self._reply.is_unanswered:
            await self._dispatch.send(wait_for=_is_news)
            news = [each for each in self._dispatch.outcomes if each.is_news]
            if self._reply.is_lost:
                return
            if self._confirmation and (card := self._confirmation.describe(news)):
                await self.to_invoker(card, in_place=self._confirmation.in_place)
            await self._tell_of_delay(lambda each: each.is_news)
        if self._reply.is_unanswered:
            await self._reply.finish(self.render(notice("Done."))[0])

    async def _tell_of_delay(self, matters: Callable[[Outcome], bool]) -> None:
        delayed = [each for each in self._dispatch.outcomes if each.state == "delayed" and matters(each)]
        if delayed and self._reply.can_say_more and not self._has_told_of_delay:
            self._has_told_of_delay = True
            await self.to_invoker(refusals.delayed(delayed[0]))

    async def _show_waiting(self) -> None:
        """Follow the answer with what could not reach this member by direct message."""
        reader = (self.request.guild, self.request.member)
        # A delayed answer may yet take the place of the interaction's first message, so none may follow it.
        is_delayed = any(each.state == "delayed" for each in self._dispatch.outcomes)
        if reader in self._courier.readers_waited_for and self._reply.can_say_more and not is_delayed:
            if not await waiting.release(self.request):
                self._courier.readers_waited_for.discard(reader)
            await self._dispatch.send(wait_for=lambda _: False)


def _is_news(row: OutboxRow) -> bool:
    return not row.messages and Subject.KINDS[row.kind].if_undelivered != "drop"
