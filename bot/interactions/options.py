"""The kinds of option that commands share: their choices, suggestions and descriptions."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Transform, Transformer

from bot.cards.tables import APPLYING, HOUSE_RULES
from bot.files.writing import Format
from bot.interactions import suggest
from bot.interactions.bot_client import BotClient, Interaction
from bot.records.roll import Audience
from bot.records.table import Scope
from bot.rules import games

DESCRIPTIONS = {
    "what": "The Check, as in: strike adv vs 12",
    "character": "Whose sheet to use, if not your active character's",
    "difficulty": "A number, a name or a target, as in: 12, hard, bandit",
    "attribute": "An Attribute to stand in for the Key Attribute",
    "advantage": "How many Advantages",
    "disadvantage": "How many Disadvantages",
    "bonus": "A situational bonus, or a penalty below 0",
    "note": "A few words to keep with the roll",
    "audience": "Who sees the result (everyone, unless you say)",
    "name": "The character's name",
    "level": "The character's Level (1, unless you say)",
    "attributes": "As in: Might 2, Luck -1, Evasion 9. In LIMITLESS, Stats: Agility 13",
    "abilities": "As in: Strike 3 (Might), Dueling 2 (Might)",
    "augments": "As in: Keen Edge +1 (Strike). They always apply",
    "actions": "As in: Feint adv (Dueling). They apply when you name them",
    "entries": "What to change or add, as in: Level 6, Strike 4",
    "file": "A spreadsheet (xlsx, CSV or TSV), text or JSON. Leave it out to paste a sheet",
    "format_": "The kind of file (JSON, unless you say)",
}
SEVERAL = "Whose sheet, if not your active character's. Name several with commas, or: party"


class _OneOf(Transformer[BotClient]):
    def __init__(self, labels: Mapping[Any, str]) -> None:
        self._labels = labels

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [app_commands.Choice(name=label, value=value) for value, label in self._labels.items()]

    async def transform(self, _interaction: Interaction, value: str, /) -> str:
        return value


class _Suggested(Transformer[BotClient]):
    def __init__(self, source: suggest.Source) -> None:
        self._source = source

    async def transform(self, _interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: float | str, /
    ) -> list[app_commands.Choice[Any]]:
        return await suggest.offer(interaction, self._source, str(value))


class _MemberId(Transformer[BotClient]):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(self, _interaction: Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


_AUDIENCES = {"everyone": "Everyone", "private": "Me and the SysAdmin", "blind": "SysAdmin only"}
_SCOPES = {"server": "The server", "category": "This category", "channel": "This channel"}
_DELIVERIES = {"ephemeral": "Ephemeral message", "dm": "Direct message"}

Member = Transform[int, _MemberId]
RuleSet = Transform[games.Rules, _OneOf(games.TITLES)]
ScopeChoice = Transform[Scope, _OneOf(_SCOPES)]
AudienceChoice = Transform[Audience, _OneOf(_AUDIENCES)]
Delivery = Transform[Literal["ephemeral", "dm"], _OneOf(_DELIVERIES)]
FormatChoice = Transform[Format, _OneOf({"json": "JSON", "csv": "CSV"})]
NotesChoice = Transform[str, _OneOf({"keep": "Give them too", "erase": "Erase them"})]
ApplyRule = Transform[str, _OneOf(APPLYING)]
LuckRule = Transform[str, _OneOf(HOUSE_RULES["luck"][1])]
TieRule = Transform[str, _OneOf(HOUSE_RULES["tie"][1])]
DegreesRule = Transform[str, _OneOf(HOUSE_RULES["degrees"][1])]
EqualDieRule = Transform[str, _OneOf(HOUSE_RULES["equal_die"][1])]

CheckLine = Transform[str, _Suggested(suggest.lines)]
SecretLine = Transform[str, _Suggested(partial(suggest.lines, hidden=True))]
DiceLine = Transform[str, _Suggested(suggest.dice)]
SavedName = Transform[str, _Suggested(suggest.saved_names)]
PartyLine = Transform[str, _Suggested(suggest.party_lines)]
CharacterName = Transform[str, _Suggested(suggest.characters("playable"))]
UsableName = Transform[str, _Suggested(suggest.characters("usable"))]
VisibleName = Transform[str, _Suggested(suggest.characters("visible"))]
UndoableName = Transform[str, _Suggested(suggest.characters("undoable"))]
NpcName = Transform[str, _Suggested(suggest.characters("npcs"))]
CharacterNames = Transform[str, _Suggested(suggest.several)]
SceneNames = Transform[str, _Suggested(suggest.for_a_scene)]
FightNpcs = Transform[str, _Suggested(suggest.npcs_for_a_fight)]
RollerName = Transform[str, _Suggested(suggest.rollers)]
EntryName = Transform[str, _Suggested(suggest.entries)]
TopicName = Transform[str, _Suggested(suggest.topics)]
