"""The SysAdmin's log, Tell and Reveal. Their buttons name the server, to work in direct messages."""

from bot import delivery
from bot.cards import refusals
from bot.cards.card import with_files
from bot.cards.rolls import log as cards
from bot.cogs.command import command
from bot.cogs.context import Interaction, chosen, filled, request, send_owed
from bot.cogs.options import FormatChoice
from bot.play.rolls import log
from bot.play.rolls.log import Telling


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
    await delivery.ask(interaction, (await log.recipients(request(interaction), roll)).map(cards.tell_form))


async def tell(interaction: Interaction, _guild: int, roll: int) -> None:
    form = filled(interaction)
    recipients = [int(each) for each in form.get("to", "").split()]
    await log.tell(request(interaction), roll, form["words"], recipients)
    tellings = [
        (each.subject.to, each) for each in await send_owed(interaction) if isinstance(each.subject, Telling)
    ]
    if reached := [name for name, each in tellings if each.state == "arrived"]:
        await delivery.to_invoker(interaction, cards.told(reached))
    if causes := [each.cause for _, each in tellings if each.state == "delayed"]:
        await delivery.to_invoker(interaction, refusals.delayed(causes[0]))


async def reveal(interaction: Interaction, _guild: int, roll: int, channel: int | None = None) -> None:
    if elsewhere := await log.reveal(request(interaction), roll, channel):
        await delivery.to_invoker(interaction, cards.where_to_reveal(elsewhere))
        return
    posted, *_ = await send_owed(interaction)
    if posted.state == "delayed":
        await delivery.to_invoker(interaction, refusals.delayed(posted.cause))
    elif posted.state == "arrived":
        secret = await log.entry(request(interaction), roll)
        await delivery.to_sysadmin(interaction, secret.map(cards.hidden), in_place=True)
