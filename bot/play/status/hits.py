"""Applying a roll's Effects and cost, and keeping them in line with the roll as that is corrected."""

from collections import Counter as Tally
from collections.abc import Hashable
from dataclasses import replace

from bot.play.characters import changes
from bot.play.characters.entries import Applied
from bot.play.fights import taking
from bot.play.messages import outbox
from bot.play.request import Job, Request
from bot.play.secret import Secret
from bot.play.status import ledger, timers, tracking
from bot.play.status.tracking import TrackedInPrivate, TrackedInPublic
from bot.records.character import Character
from bot.records.roll import Roll, Throw, Viewers
from bot.records.status import Cause, StatusChange
from bot.records.table import Table
from bot.rules.effects import resolving
from bot.rules.effects.landings import Landing
from bot.rules.effects.values import Sequel
from bot.rules.games import Sheet
from bot.rules.refusal import Refusal, located
from bot.rules.sheets import differences, giving, status
from bot.rules.sheets.differences import Difference
from bot.rules.sheets.occasion import Occasion
from bot.store.guild import GuildStore
from bot.store.rows import new_id


def needs_no_tap(table: Table, audience: Viewers, throw: Throw, landing: Landing) -> bool:
    """Return whether something is applied as it is rolled. Whatever would show a hidden roll waits."""
    if audience != "everyone" or landing.is_choice or landing.on is None:
        return False
    kind = throw.effect(landing).kind
    if kind == "cost":
        return True
    roller = throw.roller
    is_by_a_player = roller.member is not None and (roller.character or roller.member not in table.sysadmins)
    return table.applies_at_once or bool(kind == "healing" and is_by_a_player and not landing.on.is_npc)


def without_a_tap(table: Table, audience: Viewers, roll: Roll) -> list[tuple[int, Landing]]:
    if not roll.has_effects:
        return []
    every = ((at, throw, each) for at, throw in enumerate(roll.shown_throws()) for each in throw.waiting)
    return [(at, each) for at, throw, each in every if needs_no_tap(table, audience, throw, each)]


async def apply_as_rolled(server: GuildStore, job: Job, table: Table, roll: Roll, audience: Viewers) -> Roll:
    """Apply what needs no tap. The card says so, and what it left of a player's counter."""
    due = without_a_tap(table, audience, roll)
    if not due:
        return roll
    hits = Hits(server, job, table)
    for at, landing in sorted(due, key=lambda each: roll.throws[each[0]].effect(each[1]).kind != "cost"):
        roll = roll.with_landing(at, await hits.apply(roll, at, landing, as_rolled=True))
    await hits.finish()
    return roll


class Hits:
    """What one job does to characters by applying rolls or correcting them."""

    def __init__(self, server: GuildStore, job: Job, table: Table) -> None:
        self._server, self._job, self._table = server, job, table
        self._changed: dict[int, Applied] = {}
        self._stuck: list[str] = []
        self._has_applied = False
        self.refusals: list[str] = []  # why some landings could not be applied

    async def apply(self, roll: Roll, index: int, landing: Landing, *, as_rolled: bool = False) -> Landing:
        """Apply one landing if it can be, and return it as it then is."""
        throw = roll.throws[index]
        before = await self._server.characters.get(landing.character)
        if before is None:
            self.refusals.append(f"{landing.on.name if landing.on else 'The target'} is gone.")
            return landing
        try:
            with located(before.name):
                sheet, difference = await self._effect_on(before, throw, landing)
        except Refusal as refusal:
            if as_rolled and isinstance(refusal, resolving.CannotPay):
                raise  # it was spent since the sheet was read
            self.refusals.append(str(refusal))
            return landing
        change = ledger.new_change(before, self._cause(roll), difference)
        self._note(before, await ledger.record(self._server, before, sheet, change))
        self._has_applied = True
        counters = [
            step.after for step in difference.counters if step.after and as_rolled and not before.is_npc
        ]
        left = " ".join(f"{each.name} {each.amount}" for each in counters)
        return replace(landing, is_applied=True, status_change=change.id, left=left)

    async def follow(self, old: Throw, roll: Roll, index: int, audience: Viewers) -> Roll:
        """Bring what a throw applied into line with the one that it has become, or that replaces it."""
        new = roll.shown_throws()[index]
        was, now = _by_likeness(old), _by_likeness(new)
        applied = {(old.effect(each).when, old.effect(each).kind) for each in old.landings if each.is_applied}
        for likeness, landing in was.items():
            if landing.is_applied and likeness not in now:
                await self._take_back(landing)
        landings = []
        for likeness, landing in now.items():
            earlier, fresh = was.get(likeness), replace(landing, is_applied=False, status_change=None)
            effect = new.effect(landing)
            goes_with_the_rest = (effect.when, effect.kind) in applied and not landing.is_choice
            is_due = goes_with_the_rest or needs_no_tap(self._table, audience, new, landing)
            if earlier and earlier.is_applied:
                landings.append(await self._revise(old, earlier, roll, index, fresh))
            elif earlier is None and is_due and landing in new.waiting:
                landings.append(await self.apply(roll, index, fresh))
            else:
                landings.append(fresh)
        return roll.with_throw(index, replace(new, landings=tuple(landings)))

    async def finish(self) -> None:
        """Bring the fights up to date, and let Undo know of anything that was applied."""
        if self._changed:
            await taking.follow(self._server, self._job, self._changed)
        if self._has_applied and isinstance(self._job, Request):
            member = self._job.member
            is_all_theirs = all(each.after.owner == member for each in self._changed.values())
            may_undo = is_all_theirs or member in self._table.sysadmins
            await changes.note(self._server, self._job, "edit" if may_undo else "roll")

    async def announce(
        self, request: Request, channel: int, *, is_correction: bool
    ) -> Secret[TrackedInPrivate] | None:
        """Finish, and tell the table of the players' changes. Return any part for the SysAdmin alone."""
        server, table = self._server, self._table
        changed = list(self._changed.values())
        if is_correction:
            changed = [each for each in changed if each.before.sheet != each.after.sheet]
        if players := tracking.of_players(changed, table):
            await outbox.post(server, request, table.id, TrackedInPublic(players, is_correction), channel)
        await self.finish()
        return await tracking.for_sysadmin(
            server, request, table, changed, channel, list(dict.fromkeys(self._stuck))
        )

    async def _effect_on(
        self, character: Character, throw: Throw, landing: Landing
    ) -> tuple[Sheet, Difference]:
        effect, sheet = throw.effect(landing), character.sheet
        if effect.kind == "condition":
            roller = await self._server.characters.get(throw.roller.character)
            occasion = Occasion(
                hint="status",
                late_in=(await timers.rounds_under_way(self._server, self._table)).get(character.id),
                id=new_id(),
                scopes=roller.sheet.rollable() if roller else (),
            )
            after = giving.with_effect(sheet, effect.text, occasion)
            return after, differences.between(sheet, after)
        counter = self._table.health_of(sheet)
        if effect.kind == "cost":
            resolving.check_can_pay(Sequel((effect,)), sheet.counters)
            counter = status.named(effect.label, sheet.counters)
        if counter is None:
            raise Refusal("There is no counter for that. /track sets one, as in “HP 8/8”.")
        step = differences.moved(counter, _signed(throw, landing))
        counters = status.with_one(sheet.counters, step.after or counter)
        return replace(sheet, counters=counters), Difference((step,))

    async def _take_back(self, landing: Landing) -> None:
        if found := await self._standing(landing):
            before, change = found
            self._note(before, await ledger.take_back(self._server, before, change))

    async def _revise(
        self, old: Throw, earlier: Landing, roll: Roll, index: int, landing: Landing
    ) -> Landing:
        """Keep a landing applied, at the amount that it now has."""
        throw = roll.throws[index]
        is_same = throw.amount(landing) == old.amount(earlier)
        if found := await self._standing(earlier, is_needed=not is_same):
            before, change = found
            steps = (
                differences.moved(step.before, _signed(throw, landing))
                for step in change.difference.counters
                if step.before
            )
            difference = replace(change.difference, counters=tuple(steps))
            revision = replace(change, cause=replace(change.cause, roll=roll.id), difference=difference)
            self._note(before, await ledger.revise(self._server, before, change, revision))
        return replace(
            landing,
            is_applied=True,
            status_change=earlier.status_change,
            left=earlier.left if is_same else "",
        )

    async def _standing(
        self, landing: Landing, *, is_needed: bool = True
    ) -> tuple[Character, StatusChange] | None:
        """Return what a landing did and to whom. If that is no longer kept, the SysAdmin is to be told."""
        change = await self._server.status_changes.get(landing.status_change)
        if change:
            (character,) = await self._server.characters.among([change.character_id], even_deleted=True)
            return character, change
        if is_needed and (still_there := await self._server.characters.get(landing.character)):
            self._stuck.append(still_there.name)
        return None

    def _cause(self, roll: Roll) -> Cause:
        if isinstance(self._job, Request):
            return ledger.cause_of(self._job, self._table, roll=roll.id)
        return Cause(table_id=self._table.id, made_at=self._job.now, change_id=roll.id, roll=roll.id)

    def _note(self, before: Character, after: Character) -> None:
        first = self._changed.get(before.id)
        self._changed[before.id] = Applied(first.before if first else before, after)


def _signed(throw: Throw, landing: Landing) -> int:
    return throw.amount(landing) if throw.effect(landing).kind == "healing" else -throw.amount(landing)


def _by_likeness(throw: Throw) -> dict[Hashable, Landing]:
    """Return a throw's landings by what stays the same when it is redone, whatever the dice."""
    found: dict[Hashable, Landing] = {}
    seen = Tally[Hashable]()
    for landing in throw.landings:
        effect = throw.effect(landing)
        what = {"cost": effect.label, "condition": effect.text}.get(effect.kind, "")
        likeness = (effect.kind, effect.when, what, landing.character)
        found[likeness, seen[likeness]] = landing
        seen[likeness] += 1
    return found
