"""What people do in an evening. A new feature adds a move here, and its buttons are pressed by themselves."""

import random

from tests.evenings.world import Screens
from tests.table import Answer, text_of

NOTE, LURKER = "plugh", "Xyzzy"  # a SysAdmin's note, and an NPC that never appears
NPC_MAXIMUM, NPC_DEFENCE = 8731, 7
FRAIL = "Rat"  # the others have too much health to reach 0 or their maximum
MOVES = {}


def move(weight):
    def add(function):
        MOVES[function] = weight
        return function

    return add


class Evening:
    def __init__(self, table, rules, seed):
        self.table, self.rules, self.random = table, rules, random.Random(seed)
        self.sam, self.players = table.sam, [table.ann, table.ben, table.cal]
        self.screens = Screens(table, [self.sam, *self.players])
        self.world = None
        self.log = []  # what has been done, for a failure's report
        self.did = {}  # what the model needs to know of this step

    @property
    def is_system(self):
        return self.rules == "system"

    async def set_up(self):
        await self.sam.run("table setup", rules=self.rules)
        scores = "Agility 2, Strength 1, Evasion 9" if self.is_system else "Agility 14, Strength 12"
        armed = {"actions": f"Bolt ({'Zap' if self.is_system else 'Agility'}) then 2d6 costs 3 Focus"}
        if self.is_system:
            armed["abilities"] = "Zap 2 (Agility) then 1d4+Agility"
        ann, ben, cal = self.players
        for player, name in ((ann, "Owl"), (ann, "Mira"), (ben, "Vex"), (cal, "Zed")):
            await player.run(
                "character create",
                name=name,
                attributes=f"{scores}, Mana 5/9, Focus 500/900, HP 5000/9000",
                **armed,
            )
        await ann.run("character use", character="Owl", companion=True)
        defence = f"{'Evasion' if self.is_system else 'Difficulty'} {NPC_DEFENCE}"
        for name, health in (("Bandit", f"5000/{NPC_MAXIMUM}"), (FRAIL, "6/6"), (LURKER, "5/5")):
            await self.sam.run("gm npc create", name=name, attributes=f"{defence}, HP {health}")
        self.screens.catch_up()
        self.screens.controls = [
            each for each in self.screens.controls if LURKER not in text_of(each.message)
        ]

    def one_of(self, *options):
        return self.random.choice(options)

    def someone(self, *, npcs=True):
        """A character, and one of those who may play it."""
        every = sorted(self.world.characters.values(), key=lambda each: each.name)
        character = self.one_of(*(each for each in every if each.name != LURKER and (npcs or each.owner)))
        owners = [each for each in self.players if each.id == character.owner]
        return character, self.one_of(self.sam, *owners, *owners)

    def label(self, character):
        combat = self.world.combat
        has_copies = combat and any(each.copy_of == character.id for each in combat.characters.values())
        return (
            f"{character.name} (original)"
            if has_copies and character.id not in combat.characters
            else character.name
        )

    def line(self):
        score = self.one_of("agility", "strength", "bolt")
        extra = self.one_of("", "", "adv", "+2", "with luck") if self.is_system else ""
        target, other = (self.label(self.someone()[0]) for _ in range(2))
        versus = self.one_of(target, target, f"{target}, {other}", "all bandits", "all enemies", "12")
        effects = self.one_of(
            "" if score == "bolt" else "then 1d8",
            "then 1d8",
            "then 1d4 and Hexed +1 for 1 round",
            "then 1d8 else 1d6 costs 2 Focus",
            f"then heal 1d8 on {other}",
            f"then heal {other} 1d4, on a miss 1d4",
        )
        return f"{score} {extra} vs {versus} {effects}"

    async def run(self, person, command, **options):
        self.log.append(f"{person.member.user.name}: /{command} {options}")
        answer = await person.run(command, **options)
        return await self.fill_in(person, answer) if answer.form else answer

    async def press(self, shown, person=None):
        """Press a control as it once was shown, whatever its message has become."""
        message, control, viewer = shown
        person = viewer or person or self.one_of(self.sam, self.sam, *self.players)
        backend = self.table.env.backend
        in_dm = message.channel.id in backend.dm_channels.values()
        actor = person.member.user if in_dm else person.member
        held = backend.messages[message.channel.id].get(message.id)
        if viewer and held and control["custom_id"] not in repr(held.components):
            self.screens.overwritten.add(message.id)
        options = [each for each in control.get("options", ()) if LURKER not in each["label"]]
        self.did["pressed"] = control.get("label", "")
        name, id_ = person.member.user.name, control["custom_id"]
        with self.table.showing(message, [{"type": 1, "components": [control]}]):
            if options:
                option = self.one_of(*options)
                self.log.append(f"{name}: picks {option['label']} in {id_}")
                answer = Answer(self.table, await actor.select(message, [option["value"]], custom_id=id_))
            elif "options" not in control:
                self.log.append(f"{name}: presses {control['label']} ({id_})")
                answer = Answer(self.table, await actor.click(message, custom_id=id_))
            else:
                return None
        return await self.fill_in(person, answer, in_dm=in_dm) if answer.form else answer

    async def press_newest(self, start, person=None):
        found = [each for each in self.screens.controls if each.control.get("label", "").startswith(start)]
        return await self.press(found[-1], person) if found else None

    async def fill_in(self, person, opened, *, in_dm=False):
        fields = {each["component"]["custom_id"]: each["component"] for each in opened.form["components"]}
        typed = {
            name: [self.one_of(*each["options"])["value"]]
            for name, each in fields.items()
            if "options" in each
        }
        typed |= {name: text for name, text in (("words", "adv"), ("npcs", "Bandit x2")) if name in fields}
        typed |= {"name": f"Extra {len(self.log)}"} if "name" in fields and not opened.boxes["name"] else {}
        corrections = {
            "bonus": self.one_of("+9", "-9", "1"),
            "difficulty": self.one_of("2", "19", "Bandit 1", "Vex"),
            "amount": self.one_of("2", "half", "+3"),
            "redo": self.edited(opened.boxes.get("redo", "")),
        }
        if offered := [name for name in corrections if name in fields]:
            name = self.one_of(*offered)
            typed[name] = corrections[name]
            self.did["amended"] = True
        self.log.append(f"  and submits {typed}")
        return await person.submit(opened, in_dm=in_dm, **typed)

    def edited(self, lines):
        first, _, rest = lines.partition("\n")
        return f"{first.lower()}\n{rest}"


@move(10)
async def attack(evening):
    character, person = evening.someone(npcs=evening.is_system)
    audience = evening.one_of("everyone", "everyone", "everyone", "private", "blind")
    await evening.run(
        person, "check", what=evening.line(), character=evening.label(character), audience=audience
    )


@move(2)
async def roll_in_silence(evening):
    await evening.run(evening.sam, "gm check", what=evening.line(), note=NOTE)


@move(1)
async def roll_repeats(evening):
    audience = evening.one_of("everyone", "blind")
    await evening.run(evening.one_of(*evening.players), "roll", dice="3x 1d20", audience=audience)


@move(2)
async def roll_an_effect(evening):
    dice = f"{evening.one_of('2d6', 'heal 1d8')} on {evening.label(evening.someone()[0])}"
    await evening.run(evening.one_of(evening.sam, *evening.players), "roll", dice=dice)


@move(1)
async def change_when_effects_apply(evening):
    await evening.run(evening.sam, "table rules", apply=evening.one_of("tap", "at_once"))


@move(1)
async def contest(evening):
    actor, is_open = evening.label(evening.someone()[0]), evening.one_of(True, False)
    await evening.run(
        evening.sam, "gm contest", what=evening.line(), against="+1", character=actor, open=is_open
    )


@move(2)
async def call(evening):
    hidden = {
        "hide_difficulty": evening.one_of(True, False),
        "audience": evening.one_of("everyone", "blind", "private"),
    }
    await evening.run(evening.sam, "gm call", what=f"{evening.line()}; strength vs 12", **hidden)


@move(8)
async def apply_a_hit(evening):
    await evening.press_newest("Apply", evening.sam)


@move(8)
async def amend(evening):
    applied = [roll for roll, _, _ in evening.world.applied.values()]
    cards = [
        each
        for each in evening.screens.controls
        if each.control["custom_id"].startswith(("apply:", "amend:"))
    ]
    ids = {f":{roll.id}" for roll in applied}
    cards = [each for each in cards if each.control["custom_id"].endswith(tuple(ids))]
    card = evening.one_of(*cards) if cards and evening.random.random() < 0.8 else None
    if card is None:
        await evening.run(evening.sam, "gm amend")
    elif card.viewer:
        await evening.press(card)
    else:
        await evening.run(evening.sam, "gm amend", message=card.message.jump_url)


@move(5)
async def track_a_counter(evening):
    character, person = evening.someone()
    name = evening.one_of("HP", *(each.name for each in character.sheet.counters))
    change = evening.one_of(-7, -3, -1, 2, 6)
    answer = await evening.run(
        person, "track", entries=f"{name} {change:+}", character=evening.label(character)
    )
    if not answer.text.startswith(("⚠️", "❓")):
        evening.did["tracked"] = (character.id, name, change)


@move(4)
async def track_a_condition(evening):
    character, person = evening.someone()
    effect = evening.one_of(
        "Hexed +1", "Hexed off", "Lamed Agility +2", "Prone", "Icy dis" if evening.is_system else "Wet"
    )
    entries = effect + ("" if "off" in effect else evening.one_of("", " for 1 round", " for 2 rounds"))
    whom = "party" if person is evening.sam and evening.random.random() < 0.3 else evening.label(character)
    await evening.run(person, "track", entries=entries, character=whom)


@move(2)
async def edit_a_sheet(evening):
    character, person = evening.someone()
    entries = f"Wisdom {evening.random.randint(1, 15)} ({'attribute' if evening.is_system else 'stat'})"
    await evening.run(person, "character set", entries=entries, character=evening.label(character))


@move(5)
async def undo(evening):
    character, person = evening.someone()
    named = evening.one_of({}, {"character": character.name})
    evening.did["undid"] = "Undone" in (await evening.run(person, "character undo", **named)).text


@move(14)
async def fight(evening):
    """Start a fight, or move it on."""
    combat, sam = evening.world.combat, evening.sam
    if combat is None:
        what = {"what": "agility"} if evening.is_system else {}
        npcs = evening.one_of(f"Bandit x2, {FRAIL}", f"Bandit, {FRAIL} x2")
        more = evening.one_of({}, {"surprised": "Vex, bandits"}, {"deadline": "10m"})
        await evening.run(sam, "gm initiative", npcs=npcs, **what, **more)
    elif not combat.fight.turns.groups() or evening.random.random() < 0.1:
        await evening.press_newest("Roll for the rest", sam)
    else:
        await evening.press_newest("Next", sam)


@move(8)
async def act(evening):
    """Open Act, and press something on it."""
    person = evening.one_of(evening.sam, evening.sam, *evening.players)
    await evening.press_newest("Act", person)
    shown = len(evening.screens.controls)
    evening.screens.catch_up()
    if panel := [
        each for each in evening.screens.controls[shown:] if each.control["custom_id"].startswith("act_")
    ]:
        await evening.press(evening.one_of(panel[0], evening.one_of(*panel)))


@move(2)
async def hold(evening):
    await evening.press_newest("Hold", evening.sam)


@move(1)
async def wait(evening):
    evening.log.append("eight minutes pass")
    await evening.table.env.advance_time(8 * 60)


@move(1)
async def retire_and_return(evening):
    await evening.run(evening.table.ben, evening.one_of("character retire", "character use"), character="Vex")


@move(1)
async def set_a_scene(evening):
    await evening.run(evening.sam, "gm party", players=evening.one_of("everyone", "all but Zed", "Owl, Vex"))


@move(1)
async def keep_a_note(evening):
    character, _ = evening.someone()
    words = NOTE if character.is_npc else "owes money"
    await evening.run(
        evening.sam, "character set", entries=f"Note: {words}", character=evening.label(character)
    )


@move(3)
async def go_back(evening):
    await evening.press_newest("Manage", evening.sam)
    evening.screens.catch_up()
    await evening.press_newest("Back a turn")


@move(1)
async def switch_character(evening):
    first, second = evening.random.sample(["Mira", "Owl"], 2)
    await evening.run(evening.table.ann, "character use", character=first)
    await evening.run(evening.table.ann, "character use", character=second, companion=True)


@move(14)
async def press_a_recent_control(evening):
    if recent := evening.screens.controls[-15:]:
        await evening.press(evening.one_of(*recent))


@move(8)
async def press_any_control_ever_shown(evening):
    if evening.screens.controls:
        await evening.press(evening.one_of(*evening.screens.controls))


@move(0.5)
async def restart(evening):
    evening.log.append("the bot restarts")
    await evening.table.restart()
