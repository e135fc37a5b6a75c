"""Checks and free dice."""

from bot import delivery
from bot.cards.card import notice
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, request, send_owed
from bot.cogs.options import AudienceChoice, CharacterName, CheckLine, Delivery, PartyLine
from bot.play.rolls import checks
from bot.play.rolls import log as hidden_log
from bot.play.rolls.checks import CheckInput
from bot.rules.words import CheckOptions


@command("check", "what: strike adv vs 12")
async def check(
    interaction: Interaction,
    what: CheckLine,
    difficulty: str | None = None,
    attribute: str | None = None,
    advantage: int | None = None,
    disadvantage: int | None = None,
    bonus: int | None = None,
    character: CharacterName | None = None,
    note: str | None = None,
    audience: AudienceChoice = "everyone",
) -> None:
    """Roll a Check."""
    ask = CheckInput(
        what, character, CheckOptions(difficulty, attribute, advantage, disadvantage, bonus), note
    )
    await showing.show(interaction, await checks.roll(request(interaction), ask, audience))


@command(
    "check",
    "what: intellect vs 14",
    character="Whom to roll for (the whole party, unless you say)",
    deliver="Where you get the result (here, for your eyes only, unless you say)",
)
async def silent_check(
    interaction: Interaction,
    what: PartyLine,
    character: CharacterName | None = None,
    deliver: Delivery = "ephemeral",
    note: str | None = None,
    difficulty: str | None = None,
    attribute: str | None = None,
    advantage: int | None = None,
    disadvantage: int | None = None,
    bonus: int | None = None,
) -> None:
    """Roll a Check without the players knowing."""
    ask = CheckInput(
        what, character, CheckOptions(difficulty, attribute, advantage, disadvantage, bonus), note
    )
    await checks.roll_silently(request(interaction), ask, by_dm=deliver == "dm")
    if deliver != "dm":
        return
    if all(each.state == "arrived" for each in await send_owed(interaction)):
        await delivery.to_invoker(interaction, notice("Rolled, and sent to you by direct message."))
    else:
        await hidden_log.show_here_instead(request(interaction))


@command("roll", "dice: 2d10+3", dice="As in: 2d10+3, d20, 4d6kh3, d10!, d%")
async def roll(
    interaction: Interaction, dice: str, audience: AudienceChoice = "everyone", note: str | None = None
) -> None:
    """Roll any dice, for damage or a table."""
    await showing.show(interaction, await checks.roll_free(request(interaction), dice, audience, note))
