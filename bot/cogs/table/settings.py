"""/table setup, show, rules and sysadmin."""

from discord import app_commands

from bot.cards import tables as cards
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import (
    ApplyRule,
    DegreesRule,
    EqualDieRule,
    LuckRule,
    Member,
    RuleSet,
    ScopeChoice,
    TieRule,
)
from bot.play.tables import settings


class TableSettings(Cog):
    @command(
        "setup",
        "rules: The System",
        sysadmin="Who runs the game (you, unless you say)",
        rules="Which game is played (The System, unless you say)",
        scope="Where it is played (the whole server, unless you say)",
    )
    async def setup(
        self,
        ctx: Context,
        sysadmin: Member | None = None,
        rules: RuleSet | None = None,
        scope: ScopeChoice | None = None,
    ) -> None:
        """Set up a table and name its SysAdmin. Takes Manage Server."""
        await settings.set_up(ctx.request, sysadmin, rules, scope)

    @command("show")
    async def show(self, ctx: Context) -> None:
        """See this table's game, SysAdmins, party and house rules."""
        await ctx.to_invoker(cards.overview(await settings.overview(ctx.request)))

    @command(
        "rules",
        "luck: Dice only",
        luck="The System: whether Luck's score is added to the total",
        tie="The System: what a tied contest comes to",
        degrees="The System: Superior Sixes and Onerous Ones",
        equal_die="LIMITLESS: whether a die equal to the Difficulty counts",
        health="The counter that takes damage on a sheet with no HP or the like, or: none",
        apply="Whether damage and conditions wait for a tap on Apply",
    )
    async def house_rules(
        self,
        ctx: Context,
        luck: LuckRule | None = None,
        tie: TieRule | None = None,
        degrees: DegreesRule | None = None,
        equal_die: EqualDieRule | None = None,
        health: str | None = None,
        apply: ApplyRule | None = None,
    ) -> None:
        """See or change this table's house rules."""
        given = {"luck": luck, "tie": tie, "degrees": degrees, "equal_die": equal_die}
        changes = {rule: setting for rule, setting in given.items() if setting}
        if changes or health or apply:
            await settings.set_house_rules(ctx.request, changes, health, apply)
        else:
            await ctx.to_invoker(cards.house_rules(await settings.here(ctx.request)))

    sysadmin = app_commands.Group(name="sysadmin", description="Who runs this table")

    @command("add", "member: @Ben", sysadmin, member="The new SysAdmin")
    async def add_sysadmin(self, ctx: Context, member: Member) -> None:
        """Name another SysAdmin, who can then read this table's hidden rolls."""
        await settings.add_sysadmin(ctx.request, member)

    @command("remove", "member: @Sam", sysadmin, member="The SysAdmin to remove")
    async def remove_sysadmin(self, ctx: Context, member: Member) -> None:
        """Make a SysAdmin an ordinary player again."""
        await settings.remove_sysadmin(ctx.request, member)
