"""Looking at sheets, and rolling from one."""

from bot import delivery
from bot.cards.characters import sheets as cards
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, chosen, request
from bot.cogs.options import Member, VisibleName
from bot.play.characters import lifecycle
from bot.play.rolls import checks
from bot.play.tables import party


@command("sheet", member="Whose active character to show", share="Show it to the whole channel")
async def sheet(
    interaction: Interaction,
    character: VisibleName | None = None,
    member: Member | None = None,
    share: bool = False,
) -> None:
    """See a character's sheet."""
    shown = await lifecycle.view(request(interaction), character, member)
    if share:
        await delivery.to_table(interaction, cards.shared(shown))
    else:
        await delivery.to_invoker(interaction, cards.sheet(shown))


async def sheet_page(interaction: Interaction, character: int, page: int) -> None:
    shown = await lifecycle.view_again(request(interaction), character)
    await delivery.to_invoker(interaction, cards.sheet(shown, page), in_place=True)


async def roll_from_sheet(interaction: Interaction, character: int, page: int, _menu: int) -> None:
    """The sheet is drawn again first: a menu that still shows its last pick won't send that pick twice."""
    shown, roll = await checks.roll_from_sheet(request(interaction), character, chosen(interaction)[0])
    await delivery.to_invoker(interaction, cards.sheet(shown, page), in_place=True)
    await showing.show(interaction, roll)


@command("party")
async def whole_party(interaction: Interaction) -> None:
    """See the whole party's numbers on one screen."""
    await party_page(interaction, 0)


async def party_page(interaction: Interaction, page: int) -> None:
    secret = await party.overview(request(interaction))
    await delivery.to_sysadmin(
        interaction, secret.map(lambda overview: cards.party(overview, page)), in_place=True
    )
