"""/gm initiative, and the SysAdmin's panel for the fight."""

from bot.cards.card import notice
from bot.cards.characters import status
from bot.cards.characters.status import End, RemoveFallen
from bot.cards.fights import panels
from bot.cards.fights.panels import (
    AddNpcs,
    ChangeTurn,
    Move,
    PickCombatant,
    PickNpcs,
    Remove,
    SendNpcs,
    StartFresh,
    TypeNpcs,
    VoidRoll,
)
from bot.cards.fights.turns import Manage
from bot.interactions.cog import Cog, command
from bot.interactions.context import Context
from bot.interactions.options import CharacterNames, FightNpcs, PartyLine
from bot.interactions.routes import handles
from bot.play.fights import joining, running
from bot.play.fights.joining import FightInput
from bot.play.fights.messages import Via
from bot.play.rolls import voiding


class GmInitiative(Cog):
    @command(
        "initiative",
        "what: agility npcs: Guard x2",
        what="The Check to order by. In LIMITLESS, leave it out to offer every Stat",
        players="Mentions or characters' names (the party, unless you say)",
        npcs="The NPCs in it, as in: Bandit x4, Varg. Or the name that you saved them under",
        surprised="Who misses the first round, as in: party, or: Bandits, Vex",
        deadline="How long each player's turn may take, as in: 30m, 24h, 2 days",
    )
    async def initiative(
        self,
        ctx: Context,
        what: PartyLine | None = None,
        players: CharacterNames | None = None,
        npcs: FightNpcs | None = None,
        surprised: CharacterNames | None = None,
        deadline: str | None = None,
    ) -> None:
        """Start a fight, and keep its turns."""
        ctx.check_may_post()
        fight, is_new = await joining.start(ctx.request, FightInput(what, players, npcs, surprised, deadline))
        if not is_new:
            await self._show(
                ctx, fight, lead="⚠️ This channel has a fight already. Add to it, or end it first."
            )
        elif npcs:
            combat = await running.overview(ctx.request, fight)
            ctx.confirm(combat.map(panels.manage), in_place=True)
        else:
            picker = await joining.picker(ctx.request, fight)
            ctx.confirm(picker.map(panels.picker), in_place=True)

    @handles(Manage)
    async def manage(self, ctx: Context, action: Manage) -> None:
        await self._show(ctx, action.fight, action.character, action.page)

    @handles(PickCombatant)
    async def pick_combatant(self, ctx: Context, action: PickCombatant) -> None:
        await self._show(ctx, action.fight, int(ctx.chosen[0]))

    @handles(Move)
    async def move(self, ctx: Context, action: Move) -> None:
        await running.move(ctx.request, action.fight, action.character, int(ctx.chosen[0]))
        await self._show(ctx, action.fight)

    @handles(Remove)
    async def remove(self, ctx: Context, action: Remove) -> None:
        await running.remove(ctx.request, action.fight, action.character)
        await self._show(ctx, action.fight)

    @handles(RemoveFallen)
    async def remove_fallen(self, ctx: Context, action: RemoveFallen) -> None:
        """Leave the message as it is, since it may offer others."""
        await running.remove(ctx.request, action.fight, action.character)
        await ctx.to_invoker(notice("Removed from the fight."))

    @handles(ChangeTurn)
    async def change_turn(self, ctx: Context, action: ChangeTurn) -> None:
        if action.is_forward:
            await running.overview(ctx.request, action.fight)
            await running.next_turn(ctx.request, action.fight, action.step, "post")
            await self._show(ctx, action.fight)
            return
        roll = await running.go_back(ctx.request, action.fight, action.step)
        combat = await running.overview(ctx.request, action.fight)
        panel = combat.map(lambda shown: panels.with_standing_roll(panels.manage(shown), roll))
        await ctx.to_invoker(panel, in_place=True)

    @handles(VoidRoll)
    async def void_roll(self, ctx: Context, action: VoidRoll) -> None:
        words = "The roll is void, and all that it did is taken back."
        if followed := await voiding.void(ctx.request, action.roll):
            await ctx.to_invoker(followed.map(lambda shown: status.in_private(shown, words)), in_place=True)
        else:
            await ctx.to_invoker(notice(words), in_place=True)

    @handles(End)
    async def end(self, ctx: Context, action: End) -> None:
        via: Via = "post" if ctx.clicked_in_private else "answer"
        if not await running.end(ctx.request, action.fight, via, is_sure=action.is_sure == status.SURE):
            await ctx.to_invoker(panels.confirm_end(action.fight), in_place=True)
        elif ctx.clicked_in_private:
            await ctx.to_invoker(notice("The fight is over."), in_place=True)

    @handles(PickNpcs)
    async def pick_npcs(self, ctx: Context, action: PickNpcs) -> None:
        secret = await joining.picker(ctx.request, action.fight)
        await ctx.to_invoker(secret.map(lambda shown: panels.picker(shown, action.page)), in_place=True)

    @handles(AddNpcs)
    async def add_npcs(self, ctx: Context, action: AddNpcs) -> None:
        await joining.add_chosen(ctx.request, action.fight, [int(each) for each in ctx.chosen])
        await self._show(ctx, action.fight)

    @handles(StartFresh)
    async def start_fresh(self, ctx: Context, action: StartFresh) -> None:
        await joining.start_fresh(ctx.request, action.fight)
        await self._show(ctx, action.fight)

    @handles(TypeNpcs)
    async def type_npcs(self, ctx: Context, action: TypeNpcs) -> None:
        await running.overview(ctx.request, action.fight)
        await ctx.open_form(panels.npcs_form(action.fight))

    @handles(SendNpcs)
    async def send_npcs(self, ctx: Context, action: SendNpcs) -> None:
        await joining.add_named(ctx.request, action.fight, ctx.filled["npcs"])
        await self._show(ctx, action.fight)

    async def _show(self, ctx: Context, fight: int, picked: int = 0, page: int = 0, lead: str = "") -> None:
        secret = await running.overview(ctx.request, fight)
        await ctx.to_invoker(
            secret.map(lambda combat: panels.manage(combat, picked, page, lead)), in_place=True
        )
