"""Calls and initiative. The answer is private and the board posted apart, so the options stay unseen."""

from contextlib import suppress

from bot import delivery
from bot.cards import calls as cards
from bot.cards import log, rolls
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, chosen, request
from bot.cogs.options import AudienceChoice, PartyLine
from bot.play import board, calls, initiative
from bot.play.board import Board
from bot.play.calls import Calling
from bot.play.rolling import Dispatch
from bot.store.database import StoreError


@command(
    "call",
    "what: agility vs 12; might vs 14 prompt: The floor gives way!",
    what="The Check, or several approaches, as in: agility vs 5; endurance",
    players="Mentions or characters' names (the party, unless you say)",
    prompt="What is happening, for the players to read",
    hide_difficulty="Keep the difficulty from the players",
)
async def call(
    interaction: Interaction,
    what: PartyLine,
    players: str | None = None,
    prompt: str | None = None,
    audience: AudienceChoice = "everyone",
    hide_difficulty: bool = False,
) -> None:
    """Ask players to roll, with one click each."""
    calling = Calling(what, players, prompt, audience, hide_difficulty)
    new, lines = await calls.open_call(request(interaction), calling)
    await _post(interaction, new)
    await delivery.to_sysadmin(interaction, lines.map(lambda read: cards.posted(read, new)))


@command(
    "initiative",
    "what: agility",
    what="The Check to order by. In LIMITLESS, leave it out to offer every Stat",
)
async def start_initiative(interaction: Interaction, what: PartyLine | None = None) -> None:
    """Call for initiative, and keep the turn order."""
    opened = await initiative.start(request(interaction), what)
    await _post(interaction, opened.board)
    await bench(interaction, opened.board.id, 0)


async def answer(interaction: Interaction, call_id: int, approach: int) -> None:
    rolled = await calls.answer(request(interaction), call_id, approach)
    await showing.refresh_board(interaction, call_id)
    if isinstance(rolled, Dispatch):
        await showing.show(interaction, rolled)
    else:
        await delivery.to_invoker(interaction, rolls.roll(rolled))


async def roll_the_rest(interaction: Interaction, call_id: int) -> None:
    rolled = await calls.roll_the_rest(request(interaction), call_id)
    await showing.refresh_board(interaction, call_id)
    if isinstance(rolled, Dispatch):
        await delivery.to_sysadmin(interaction, rolled.secret.map(log.hidden))
        await showing.to_the_sysadmins(interaction, rolled, already=[interaction.user.id])
        for member, card in rolls.for_absent_rollers(rolled.for_roller):
            await delivery.to_member(interaction, member, card)


async def close(interaction: Interaction, call_id: int) -> None:
    await calls.close(request(interaction), call_id)
    await showing.refresh_board(interaction, call_id)


async def page(interaction: Interaction, call_id: int, number: int) -> None:
    shown = await board.current(request(interaction), call_id)
    await delivery.redraw_clicked(interaction, cards.board(shown, number))


async def next_turn(interaction: Interaction, call_id: int, step: int) -> None:
    moved = await initiative.next_turn(request(interaction), call_id, step)
    if interaction.message and interaction.message.id != moved.message:
        await delivery.disarm_clicked(interaction)
    await showing.refresh_board(interaction, call_id)
    await delivery.to_table(interaction, cards.whose_turn(moved))


async def bench(interaction: Interaction, call_id: int, number: int) -> None:
    secret = await initiative.bench(request(interaction), call_id)
    await delivery.to_sysadmin(
        interaction, secret.map(lambda waiting: cards.bench(waiting, number)), in_place=True
    )


async def add_npcs(interaction: Interaction, call_id: int) -> None:
    await initiative.add_npcs(request(interaction), call_id, [int(npc) for npc in chosen(interaction)])
    await showing.refresh_board(interaction, call_id)
    await bench(interaction, call_id, 0)


async def _post(interaction: Interaction, new: Board) -> None:
    message = None
    try:
        delivery.check_may_post(interaction)
        message = await delivery.to_channel(interaction, new.channel, cards.first_board(new))
    finally:
        with suppress(StoreError):  # a board that is up works without this
            await calls.posted(request(interaction), new.id, message)
