"""What must hold after every step."""

import re
from collections import defaultdict

from bot.cards.card import draw
from bot.delivery.render import render
from bot.delivery.secrets import opened_for
from bot.play.messages.outbox import subject_of
from bot.rules import any_sheet
from bot.store import schema
from bot.store.queries.outbox import row_from
from tests.evenings.moves import FRAIL, LURKER, NOTE, NPC_DEFENCE, NPC_MAXIMUM
from tests.evenings.world import reading, rows_of
from tests.table import controls, text_of


class Counters:
    """Each counter is its start, plus what was tracked and not undone, and the Effects that are applied."""

    def __init__(self):
        self.start = {}
        self.tracked = defaultdict(list)  # each character's standing changes, as a counter and an amount

    def check(self, before, now, did):
        for character in now.characters.values():
            if character.id not in self.start:
                self.start[character.id] = {each.name: each.value for each in character.sheet.counters}
                assert not character.copy_of or character.sheet == any_sheet.fresh(character.sheet)
        if "tracked" in did:
            self._track(before, *did["tracked"])
        self._check_hits(before, now, did)
        for character in now.characters.values():
            self._check_history(character, now.differences[character.id])
            if not character.name.startswith(FRAIL) and character.copy_of is None:  # nor at their maximum
                self._check_value(character, now, may_be_undone=did.get("undid"))

    def _track(self, before, id_, name, change):
        for counter in before.characters[id_].sheet.counters:
            if counter.name == name and (really := counter.at(counter.value + change).value - counter.value):
                self.tracked[id_].append((name, really))

    def _expected(self, character, now):
        values = dict(self.start[character.id])
        for name, change in self.tracked[character.id]:
            values[name] += change
        for roll, at, landing in now.applied.values():
            effect, amount = roll.throws[at].effect(landing), roll.throws[at].amount(landing)
            if landing.character == character.id and effect.has_amount:
                values[effect.label if effect.kind == "cost" else "HP"] += (
                    amount if effect.kind == "healing" else -amount
                )
        return values

    def _check_value(self, character, now, *, may_be_undone):
        values = any_sheet.status_of(character.sheet).values
        if may_be_undone and values != self._expected(character, now):
            self.tracked[character.id].pop()
        assert values == self._expected(character, now), character.name

    def _check_history(self, character, differences):
        """This holds for those too who reach 0 or their maximum."""
        values = dict(self.start[character.id])
        for old, new, _ in (step for each in differences for step in each.counters):
            values[new.name] += new.value - old.value
        assert values == any_sheet.status_of(character.sheet).values, character.name

    def _check_hits(self, before, now, did):
        """What is applied follows from its roll, stays applied while it does, and was allowed to be."""
        standing = now.applied
        for change, (roll, at, landing) in standing.items():
            assert landing.place in [each.place for each in roll.landings(at)]
            if change not in before.applied and not (
                did.get("amended") or did.get("pressed", "").startswith("Apply")
            ):
                kind = roll.throws[at].effect(landing).kind
                assert not landing.is_choice
                assert roll.id not in now.unseen
                assert kind in ("cost", "healing") or now.table.applies_at_once
        for change, (old, at, landing) in before.applied.items():
            new = now.rolls[old.id]
            still_follows = (
                landing.place in [each.place for each in new.landings(at)] and not new.throws[at].is_redo
            )
            assert (
                change in standing
                or did.get("undid")
                or not (still_follows and landing.character in now.characters)
            )


class Turns:
    """Everyone who can act in a fight does so once a round, and its timed conditions don't outlast it."""

    def check(self, before, now, did):
        old, new = before.combat, now.combat
        if old and not new:
            left = (now.characters[id_] for id_ in old.characters if id_ in now.characters)
            assert not [each for one in left for each in one.sheet.conditions if each.rounds]
        if not new:
            return
        turns = new.fight.turns
        had = [id_ for step in turns.steps if step.how in ("acted", "passed") for id_ in step.ids]
        assert len({*had, *turns.up}) == len([*had, *turns.up])
        assert new.up or not turns.up or not new.can_go_on
        if old and turns.round > old.fight.turns.round:
            self._check_round(old, new)
        elif old and turns.round == old.fight.turns.round and did.get("pressed") != "Back a turn":
            assert old.fight.turns.finished <= turns.finished

    def _check_round(self, old, new):
        excused = {*old.idle, *new.idle, *old.fight.turns.sitting_out}
        due = {
            id_ for group in old.fight.turns.groups(without=excused) for id_ in group if id_ in new.characters
        }
        steps = new.fight.turns.last_round
        assert due <= {id_ for step in steps if step.how in ("acted", "passed") for id_ in step.ids}


class Cards:
    """Every message that is kept up to date shows what the store holds."""

    def __init__(self, evening):
        self._table, self._screens = evening.table, evening.screens
        self._agreed = {}

    async def check(self, now):
        backend = self._table.env.backend
        async with reading(self._table) as server:
            rows = [row_from(row) for row in await rows_of(server, schema.outbox)]
            shown = {
                (roll.channel, roll.message): (roll, None)
                for roll in await server.rolls.among(now.rolls)
                if roll.message and not roll.call and not any(roll.message in row.messages for row in rows)
            }
            for row in (each for each in rows if len(each.messages) == 1):
                channel = next(id_ for id_, held in backend.messages.items() if row.messages[0] in held)
                shown[channel, row.messages[0]] = (await subject_of(row).load(server, row), row.member)
        turn_messages = [each for each in self._table.public if "fight_manage" in repr(controls(each))]
        assert len(turn_messages) == (1 if now.combat else 0)
        for place, (record, member) in shown.items():
            record = opened_for(member, record)
            held = backend.get_message(*place)
            version = (record, held.content, held.embeds, held.components)
            if record is None or held.id in self._screens.overwritten:
                continue
            if self._agreed.get(place) != version:
                self._compare(self._screens.message(*place), record)
                self._agreed[place] = version

    def _compare(self, message, record):
        (page,) = render(draw(record), self._table.env.bot.symbols)
        description = page.embed.description if page.embed else None
        assert (message.content, message.embeds[0].description if message.embeds else None) == (
            page.content,
            description,
        )
        buttons = [each.label for row in page.rows if isinstance(row, list) for each in row]
        assert [each["label"] for each in controls(message) if "label" in each] == buttons


class Secrets:
    """No player has seen a secret, and nobody has seen an error."""

    def __init__(self, evening):
        self._sam, self._screens = evening.sam, evening.screens
        self._secrets = [NOTE, LURKER, rf"/{NPC_MAXIMUM}\b", r"HP \d( → \d)?/6\b"]
        self._number = rf"\b(DT|Evasion|Difficulty|vs) {NPC_DEFENCE}\b(?!:)"
        self._is_number_out = False

    def check(self, did):
        self._is_number_out |= did.get("pressed") == "Reveal"
        for message, viewer in self._screens.unread:
            text = text_of(message)
            assert "went wrong" not in text
            if viewer is not self._sam:
                secrets = self._secrets if self._is_number_out else [*self._secrets, self._number]
                assert not re.search("|".join(secrets), text), text
        self._screens.unread.clear()
