"""Contests."""

from bot import delivery
from bot.cards.rolls import contests as cards
from bot.cards.rolls import rolls
from bot.cogs import showing
from bot.cogs.command import command
from bot.cogs.context import Interaction, chosen, filled, request
from bot.cogs.options import CharacterName, CheckLine, Member, Opponents
from bot.play.rolls import contests
from bot.play.rolls.contests import Contest


@command(
    "contest",
    "what: dueling opponent: @Ben against: guile",
    opponent="The member to challenge",
    against="What they roll (their choice, unless you say)",
)
async def challenge(
    interaction: Interaction, what: CheckLine, opponent: Member, against: str | None = None
) -> None:
    """Challenge another player to a contested Check."""
    issued = await contests.challenge(request(interaction), what, opponent, against)
    await delivery.to_table(interaction, cards.challenge(issued))


async def answer(interaction: Interaction, challenge_id: int) -> None:
    """By the button, the menu or the form."""
    typed = "".join([*chosen(interaction), *filled(interaction).values()])
    roll = await contests.answer(request(interaction), challenge_id, typed)
    await delivery.redraw_clicked(interaction, cards.taken_up(roll))
    await showing.in_the_open(interaction, roll, rolls.answered(roll))


async def type_answer(interaction: Interaction, challenge_id: int) -> None:
    await contests.check_may_answer(request(interaction), challenge_id)
    await delivery.ask(interaction, cards.answer_form(challenge_id))


async def call_off(interaction: Interaction, challenge_id: int) -> None:
    waiting = await contests.call_off(request(interaction), challenge_id)
    await delivery.redraw_clicked(interaction, cards.called_off(waiting))


@command(
    "contest",
    "what: guile against: perception character: Jerra opponents: Guard passive: True",
    what="The actor's Check, as in: stealth vs 12",
    against="The opponents' Check, or a bare bonus, as in: +4 adv",
    character="The actor",
    opponents="Characters or NPCs, separated by commas (the party, unless you say)",
    passive="Use the opponents' set value in place of their dice",
    open_="Show it to the table",
)
async def run_contest(
    interaction: Interaction,
    what: CheckLine,
    against: str,
    character: CharacterName | None = None,
    opponents: Opponents | None = None,
    passive: bool = False,
    open_: bool = False,
    note: str | None = None,
) -> None:
    """Roll a contest at once, without the players knowing unless it is open."""
    contest = Contest(what, against, character, opponents, passive, note)
    if open_:
        await showing.show(interaction, await contests.roll_openly(request(interaction), contest))
    else:
        await contests.roll_silently(request(interaction), contest)
