"""Calls and initiative. The answer is private and the board posted apart, so the options stay unseen."""

from bot import delivery
from bot.cards import calls as cards
from bot.cards import refusals
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, chosen, request, send_owed
from bot.cogs.options import AudienceChoice, PartyLine
from bot.play.calls import board, calls, initiative
from bot.play.calls.calls import CallInput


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
    given = CallInput(what, players, prompt, audience, hide_difficulty)
    delivery.check_may_post(interaction)
    new, lines = await calls.open_call(request(interaction), given)
    if await _is_posted(interaction):
        await delivery.to_sysadmin(interaction, lines.map(lambda read: cards.posted(read, new)))


@command(
    "initiative",
    "what: agility",
    what="The Check to order by. In LIMITLESS, leave it out to offer every Stat",
)
async def start_initiative(interaction: Interaction, what: PartyLine | None = None) -> None:
    """Call for initiative, and keep the turn order."""
    delivery.check_may_post(interaction)
    opened = await initiative.start(request(interaction), what)
    if await _is_posted(interaction):
        await npc_picker(interaction, opened.board.id, 0)


async def answer(interaction: Interaction, call_id: int, approach: int) -> None:
    await showing.show(interaction, await calls.answer(request(interaction), call_id, approach))


async def roll_the_rest(interaction: Interaction, call_id: int) -> None:
    await calls.roll_the_rest(request(interaction), call_id)


async def close(interaction: Interaction, call_id: int) -> None:
    await calls.close(request(interaction), call_id)


async def page(interaction: Interaction, call_id: int, number: int) -> None:
    shown = await board.current(request(interaction), call_id)
    await delivery.redraw_clicked(interaction, cards.board(shown, number))


async def next_turn(interaction: Interaction, call_id: int, step: int) -> None:
    moved = await initiative.next_turn(request(interaction), call_id, step)
    if interaction.message and interaction.message.id != moved.message:
        await delivery.disarm_clicked(interaction)
    await send_owed(interaction)
    await delivery.to_table(interaction, cards.whose_turn(moved))


async def npc_picker(interaction: Interaction, call_id: int, number: int) -> None:
    secret = await initiative.npc_picker(request(interaction), call_id)
    await delivery.to_sysadmin(
        interaction, secret.map(lambda waiting: cards.npc_picker(waiting, number)), in_place=True
    )


async def add_npcs(interaction: Interaction, call_id: int) -> None:
    await initiative.add_npcs(request(interaction), call_id, [int(npc) for npc in chosen(interaction)])
    await npc_picker(interaction, call_id, 0)


async def _is_posted(interaction: Interaction) -> bool:
    board, *_ = await send_owed(interaction)
    if board.state == "delayed":
        await delivery.to_invoker(interaction, refusals.delayed(board.cause))
    return board.state == "arrived"
