"""A table, its house rules, and the confirmations for erasing things."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, draw, notice
from bot.cards.text import TextLine, bold, channel, count, joined, member, mention, prose, when, with_commands
from bot.cards.welcome import NEXT_STEPS
from bot.play.characters.access import as_roller
from bot.play.tables.departures import Departed
from bot.play.tables.erase import Closing, TableClosed
from bot.play.tables.retention import ChannelDeleted
from bot.play.tables.settings import Appointed, Dismissed, HouseRulesChanged, Overview, SelfAppointed, SetUp
from bot.records.roll import Roller
from bot.records.table import SERVER_TABLE, Table
from bot.rules import games, limits
from bot.rules.house import HouseRules
from bot.rules.refusal import listed
from bot.rules.text.times import DAY

HOUSE_RULES = {
    "luck": ("Luck's score", {"added": "Added to the total", "dice_only": "Dice only"}),
    "tie": ("A tied contest", {"tie": "A tie: the actor does not prevail", "actor_wins": "The actor wins"}),
    "degrees": (
        "Degrees of Success",
        {"off": "Off", "cancel": "6s and 1s cancel in pairs", "both": "6s and 1s both count"},
    ),
    "equal_die": ("A die equal to the Difficulty", {"counts": "Counts", "must_be_above": "Does not count"}),
}
APPLYING = {"tap": "With a tap", "at_once": "At once"}
_OF_GAME: dict[games.Rules, tuple[str, ...]] = {
    "system": ("luck", "tie", "degrees"),
    "limitless": ("equal_die",),
}


@dataclass(frozen=True)
class Forget(Action, id="forget"):
    draft: int


@dataclass(frozen=True)
class CloseTable(Action, id="close_table"):
    draft: int


@dataclass(frozen=True)
class CancelErase(Action, id="erase_cancel"):
    draft: int


@dataclass(frozen=True)
class ExportTable(Action, id="export_table"):
    pass


@dataclass(frozen=True)
class ExportDeleted(Action, id="export_deleted"):
    table: int


def overview(shown: Overview) -> Card:
    table = shown.table
    nobody = prose("none yet; someone with Manage Server can run `/table setup`")
    party = _with_owners(map(as_roller, shown.party))
    return Card(
        [
            [bold(games.TITLES[table.rules]), " is played in ", *bounds(table), "."],
            [bold("SysAdmins"), ": ", *(joined(map(member, table.sysadmins), ", ") or nobody)],
            [bold("Party"), ": ", *(party or prose("nobody yet"))],
            *(house_rule(table.house, rule) for rule in _OF_GAME[table.rules]),
        ],
        rows=[[] if party else [NEXT_STEPS["make a character"]]],
    )


@draw.register
def set_up(shown: SetUp) -> Card:
    table = shown.overview.table
    lines = [prose("The table is set up. `/help` shows how to play."), *overview(shown.overview).lines]
    if table.id != SERVER_TABLE:
        lines.append(["NPCs and rolls made at another table stay with that one."])
    if shown.left:
        lines.append(["Out of the party, being for the other game: ", *_with_owners(shown.left), "."])
        lines.append(
            prose(
                "Their sheets are kept. To rejoin, `/character create` one for this game, or `/character "
                "use` one."
            )
        )
    pings = [each.member for each in shown.left if each.member]
    return Card(lines, pings=pings, rows=[[NEXT_STEPS["make a character"]]])


def _with_owners(characters: Iterable[Roller]) -> TextLine:
    return joined(([each.name, " (", mention(each), ")"] for each in characters), ", ")


def deleted(table: Table) -> Card:
    return notice(*_deleted(table), buttons=[Button("Export it", ExportDeleted(table.id), "primary")])


@draw.register
def channel_deleted(shown: ChannelDeleted) -> Card:
    return notice(*_deleted(shown.table), *prose(" Until then, `/gm export` in that server saves them."))


def _deleted(table: Table) -> TextLine:
    return [
        f"The {table.scope} of a table where you ran {games.TITLES[table.rules]} has been deleted. ",
        "Its NPCs and logs will be erased on ",
        when(table.deleted_at + limits.GRACE_DAYS * DAY) if table.deleted_at else "a later day",
        ".",
    ]


@draw.register
def appointed(shown: Appointed) -> Card:
    line: TextLine = [
        member(shown.member),
        " is now a SysAdmin of this table, and can read its hidden rolls.",
    ]
    return Card([line], pings=[shown.member])


@draw.register
def self_appointed(shown: SelfAppointed) -> Card:
    return notice(
        member(shown.member),
        " made themself a SysAdmin of your table, in ",
        channel(shown.channel),
        ", and can read its hidden rolls.",
    )


@draw.register
def dismissed(shown: Dismissed) -> Card:
    last = prose(" It has none now: `/table sysadmin add` names one.") if shown.was_last else []
    return notice(member(shown.member), " is no longer a SysAdmin of this table.", *last)


@draw.register
def house_rules_changed(shown: HouseRulesChanged) -> Card:
    if not shown.changed:
        return Card([*_effects(shown.table), prose("`/table rules` changes that.")])
    return house_rules(shown.table, shown.changed)


def house_rules(table: Table, changed: Sequence[str] = ()) -> Card:
    heading = (
        "House rules changed. Earlier rolls stand as they were." if changed else "This table's house rules:"
    )
    rules = dict.fromkeys([*_OF_GAME[table.rules], *changed])
    return Card([[heading], *(house_rule(table.house, rule) for rule in rules), *_effects(table)])


def _effects(table: Table) -> list[TextLine]:
    lines: list[TextLine] = [
        [bold("Effects are applied"), f": {APPLYING['at_once' if table.applies_at_once else 'tap']}"]
    ]
    chosen = f", or else {listed(table.health)}" if table.health else ""
    return [*lines, [bold("Damage goes to"), f": HP or the like{chosen}"]]


def house_rule(house: HouseRules, rule: str) -> TextLine:
    label, settings = HOUSE_RULES[rule]
    return [bold(label), f": {settings[getattr(house, rule)]}"]


def bounds(table: Table) -> TextLine:
    if table.id == SERVER_TABLE:
        return ["this server, wherever a category or channel has no table of its own"]
    return ["the category " if table.scope == "category" else "", channel(table.id)]


def confirm_forget(draft: int) -> Card:
    return notice(
        "Erase all that this server stores about you: your characters, rolls and place at every table? ",
        bold("This can't be undone."),
        *prose(" `/character export` saves a sheet first. Messages already in channels stay."),
        buttons=[Button("Erase my data", Forget(draft), "danger"), _cancel(draft)],
    )


def confirm_close(closing: Closing) -> Card:
    export = [Button("Export first", ExportTable(), "primary")] if closing.may_export else []
    saving = prose(" A SysAdmin can export it all first, from `/table close`.")
    return notice(
        "Close the table in ",
        *bounds(closing.table),
        "? Its settings, NPCs, history and hidden rolls are erased; players keep their characters. ",
        bold("This can't be undone."),
        *(with_commands(left_out(closing.left_out)) if closing.may_export else saving),
        buttons=[
            *export,
            Button("Close the table", CloseTable(closing.draft), "danger"),
            _cancel(closing.draft),
        ],
    )


def left_out(rolls: int) -> str:
    """Return a sentence about the rolls that an export lacks, if it lacks any."""
    if not rolls:
        return ""
    return (
        f" The export leaves out {count(rolls, 'open roll')} from channels that are gone, or that I can't "
        "tell that you may read. Someone who can read a channel can save its rolls with /history."
    )


@draw.register
def closed(shown: TableClosed) -> Card:
    return notice(
        member(shown.by), " closed the table in ", *bounds(shown.table), ". Players keep their characters."
    )


def _cancel(draft: int) -> Button:
    return Button("Cancel", CancelErase(draft))


@draw.register
def departed(shown: Departed) -> Card:
    names = listed(shown.names, "and")
    return notice(f"Out of the party, having left the server: {names}. Ignore any roll just made for them.")
