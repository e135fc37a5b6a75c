"""The SysAdmin's log, Tell and Reveal. Their buttons name the server, to work in direct messages."""

from bot import delivery
from bot.cards import log as cards
from bot.cards import rolls
from bot.cards.card import with_files
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, chosen, filled, request
from bot.cogs.options import FormatChoice
from bot.play import history, log


@command("log", format_="Get them all as a file")
async def show_log(interaction: Interaction, format_: FormatChoice | None = None) -> None:
    """See this table's hidden rolls, to Tell, Reveal or Amend one."""
    if format_:
        secret = await log.export(request(interaction), format_)
        await delivery.to_sysadmin(
            interaction, secret.map(lambda files: with_files("Every hidden roll here.", files))
        )
    else:
        await page(interaction, 0)


async def page(interaction: Interaction, number: int) -> None:
    secret = await log.page(request(interaction), number)
    await delivery.to_sysadmin(interaction, secret.map(cards.page), in_place=True)


async def open_entry(interaction: Interaction, number: int) -> None:
    """The page is drawn again first: a menu that still shows its last pick won't send that pick twice."""
    secret = await log.entry(request(interaction), int(chosen(interaction)[0]))
    await page(interaction, number)
    await delivery.to_sysadmin(interaction, secret.map(cards.hidden))


async def open_tell(interaction: Interaction, _guild: int, roll: int) -> None:
    await delivery.ask(interaction, (await log.listeners(request(interaction), roll)).map(cards.tell_form))


async def tell(interaction: Interaction, _guild: int, roll: int) -> None:
    form = filled(interaction)
    telling = await log.tell(
        request(interaction), roll, form["words"], [int(each) for each in form.get("to", "").split()]
    )
    missed = [
        who
        for who in telling.to
        if not await delivery.to_member(interaction, who.member or 0, cards.telling(telling, who))
    ]
    await delivery.to_invoker(interaction, cards.told(telling, missed))


async def reveal(interaction: Interaction, _guild: int, roll_id: int) -> None:
    roll, secret = await log.reveal(request(interaction), roll_id)
    try:
        message = await delivery.to_channel(interaction, roll.channel, rolls.roll(roll))
    except Exception:
        await log.hide_again(request(interaction), roll_id)
        raise
    history.link(request(interaction), roll, message)
    await delivery.to_sysadmin(interaction, secret.map(cards.hidden), in_place=True)
    if roll.call:
        await showing.refresh_board(interaction, roll.call)
