"""/gm check and /gm contest."""

from bot.cards.card import notice
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    CharacterNames,
    Delivery,
    PartyLine,
    SecretLine,
)
from bot.play.rolls import checks, contests
from bot.play.rolls.checks import CheckInput
from bot.play.rolls.contests import Contest
from bot.rules.lines.options import CheckOptions


class GmCheck(Cog):
    @command(
        "check",
        "what: intellect vs 14",
        character="Whom to roll for, one or several (the whole party, unless you say)",
        deliver="Where you get the result (here, for your eyes only, unless you say)",
    )
    async def check(
        self,
        ctx: Context,
        what: PartyLine,
        character: CharacterNames | None = None,
        deliver: Delivery = "ephemeral",
        note: str | None = None,
        difficulty: str | None = None,
        attribute: str | None = None,
        advantage: int | None = None,
        disadvantage: int | None = None,
        bonus: int | None = None,
    ) -> None:
        """Roll a Check without the players knowing."""
        options = CheckOptions(difficulty, attribute, advantage, disadvantage, bonus)
        await checks.roll_silently(
            ctx.request, CheckInput(what, character, options, note), by_dm=deliver == "dm"
        )
        if deliver == "dm":
            ctx.confirm(notice("Rolled, and sent to you by direct message."))

    @command(
        "contest",
        "what: guile against: perception character: Jerra opponents: Guard passive: True",
        what="The actor's Check, as in: stealth vs 12",
        against="The opponents' Check, or a bare bonus, as in: +4 adv",
        character="The actor. Against a passive opponent it can be several, or: party",
        opponents="Characters or NPCs, separated by commas (the party, unless you say)",
        passive="Use the opponents' set value in place of their dice",
        open_="Show it to the table",
    )
    async def contest(
        self,
        ctx: Context,
        what: SecretLine,
        against: str,
        character: CharacterNames | None = None,
        opponents: CharacterNames | None = None,
        passive: bool = False,
        open_: bool = False,
        note: str | None = None,
    ) -> None:
        """Roll a contest at once, without the players knowing unless it is open."""
        contest = Contest(what, against, character, opponents, passive, note)
        if open_:
            await ctx.show(await contests.roll_openly(ctx.request, contest))
        else:
            await contests.roll_silently(ctx.request, contest)
