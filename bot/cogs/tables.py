"""Setting up a table. Every change is announced in public."""

from collections.abc import Sequence

from bot import delivery
from bot.cards import tables as cards
from bot.cogs.command import command
from bot.cogs.context import Interaction, request
from bot.cogs.options import DegreesRule, EqualDieRule, LuckRule, Member, RuleSet, ScopeChoice, TieRule
from bot.play.tables import settings


@command(
    "setup",
    "rules: The System",
    sysadmin="Who runs the game (you, unless you say)",
    rules="Which game is played (The System, unless you say)",
    scope="Where it is played (the whole server, unless you say)",
)
async def setup(
    interaction: Interaction,
    sysadmin: Member | None = None,
    rules: RuleSet | None = None,
    scope: ScopeChoice | None = None,
) -> None:
    """Set up a table and name its SysAdmin. Takes Manage Server."""
    done = await settings.set_up(request(interaction), sysadmin, rules, scope)
    await delivery.to_table(interaction, cards.set_up(done))
    await _warn(interaction, done.to_warn)


@command("show")
async def show(interaction: Interaction) -> None:
    """See this table's game, SysAdmins, party and house rules."""
    await delivery.to_invoker(interaction, cards.overview(await settings.overview(request(interaction))))


@command("add", "member: @Ben", member="The new SysAdmin")
async def add_sysadmin(interaction: Interaction, member: Member) -> None:
    """Name another SysAdmin, who can then read this table's hidden rolls."""
    to_warn = await settings.add_sysadmin(request(interaction), member)
    await delivery.to_table(interaction, cards.appointed(member))
    await _warn(interaction, to_warn)


@command("remove", "member: @Sam", member="The SysAdmin to remove")
async def remove_sysadmin(interaction: Interaction, member: Member) -> None:
    """Make a SysAdmin an ordinary player again."""
    table = await settings.remove_sysadmin(request(interaction), member)
    await delivery.to_table(interaction, cards.dismissed(member, table))


@command(
    "rules",
    "luck: Dice only",
    luck="The System: whether Luck's score is added to the total",
    tie="The System: what a tied contest comes to",
    degrees="The System: Superior Sixes and Onerous Ones",
    equal_die="LIMITLESS: whether a die equal to the Difficulty counts",
)
async def house_rules(
    interaction: Interaction,
    luck: LuckRule | None = None,
    tie: TieRule | None = None,
    degrees: DegreesRule | None = None,
    equal_die: EqualDieRule | None = None,
) -> None:
    """See or change this table's house rules."""
    given = {"luck": luck, "tie": tie, "degrees": degrees, "equal_die": equal_die}
    if changes := {rule: setting for rule, setting in given.items() if setting}:
        table = await settings.set_house_rules(request(interaction), changes)
        await delivery.to_table(interaction, cards.house_rules(table, list(changes)))
    else:
        await delivery.to_invoker(
            interaction, cards.house_rules(await settings.here(request(interaction)), [])
        )


async def _warn(interaction: Interaction, sysadmins: Sequence[int]) -> None:
    warning = cards.self_appointed(interaction.user.id, request(interaction).channel)
    for member in sysadmins:
        await delivery.to_member(interaction, member, warning)
