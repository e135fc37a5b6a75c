"""Finding what is to be amended, and what the form offers for it."""

from typing import NamedTuple

from bot.play import db
from bot.play.request import Request
from bot.play.rolls import stored
from bot.play.rolls.reveal import RevealedCard
from bot.play.secret import Secret
from bot.records.prompt import Call
from bot.records.roll import Roll, Roller, Throw
from bot.records.table import Table
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.text.names import numbered
from bot.store.guild import GuildStore

_NOT_A_ROLL = "That isn't a roll that I have in the open. Choose a roll's card; hidden ones are in /gm log."


class Part(NamedTuple):
    """Something that can be amended: one throw, or everyone in a party roll or taking one approach."""

    name: str  # stays the same while the form is open
    label: str
    throws: list[tuple[int, int]]  # each a roll's id, and a position in its throws
    approach: int | None = None
    is_group: bool = False


class Amendable(NamedTuple):
    """A roll, or with `whole_call` every answer to a call, and the parts that its form offers."""

    guild: int
    table_id: int
    rolls: list[Roll]
    call: Call | None
    whole_call: bool

    @property
    def parts(self) -> list[Part]:
        throws = [(roll.id, at, each.roller) for roll in self.rolls for at, each in enumerate(roll.throws)]
        throws.sort(key=lambda each: self._is_void(*each[:2]))  # so that a redo keeps the plain name
        parts = [Part(roller.name, roller.name, [(id_, at)]) for id_, at, roller in throws]
        parts += [group for group in self._groups(throws) if self.whole_call or group.throws]
        names = numbered(part.name for part in parts)
        return [
            part._replace(
                name=name,
                label=part.label if part.is_group else name,
                throws=[each for each in part.throws if not self._is_void(*each)],
            )
            for name, part in zip(names, parts, strict=True)
            if part.is_group or not self._is_void(*part.throws[0])
        ]

    @property
    def lines(self) -> dict[str, str]:
        """Each throw's line as it was rolled, by the name of its part."""
        return {
            part.name: self.throw(*part.throws[0]).typed_for_redo for part in self.parts if not part.is_group
        }

    @property
    def redo_text(self) -> str:
        """What the Redo box opens on: the one line, or each line after its roller's name."""
        lines = self.lines
        if len(lines) == 1:
            return "".join(lines.values())
        text = "\n".join(f"{name}: {line}" for name, line in lines.items())
        return text if len(text) <= limits.FORM_BOX else ""

    def throw(self, id_: int, at: int) -> Throw:
        return next(roll for roll in self.rolls if roll.id == id_).throws[at]

    def _is_void(self, id_: int, at: int) -> bool:
        return self.throw(id_, at).voided_by is not None

    def _groups(self, throws: list[tuple[int, int, Roller]]) -> list[Part]:
        if self.call and self.whole_call:
            taken = {each.roller.character: each.approach for each in self.call.called}
            return [
                Part(
                    f"Everyone taking approach {index + 1}",
                    f"Everyone: {approach.line}",
                    [(id_, at) for id_, at, roller in throws if taken.get(roller.character) == index],
                    index,
                    is_group=True,
                )
                for index, approach in enumerate(self.call.approaches)
            ]
        if self.rolls[0].kind in ("party", "repeats") and len(throws) > 1:
            return [Part("Everyone", "Everyone", [(id_, at) for id_, at, _ in throws], is_group=True)]
        return []


async def shown_in(request: Request, message: int | None) -> Secret[Amendable]:
    """Find what a public message shows or, with no message, the latest open roll or call in this channel."""
    await db.store(request).links_saved()
    async with db.reading(request) as server:
        table = await request.table(server)
        if message:
            call, rolls = await server.prompts.call_shown_in(message), await server.rolls.shown_in(message)
            found = call or next(iter(rolls), None)
        else:
            found = await _latest(server, request.channel, table)
        await request.sysadmin_table_by_id(server, found.table_id if found else table.id)
        if found is None:
            raise Refusal(_NOT_A_ROLL if message else "Nobody has rolled in the open in this channel yet.")
        on_board = isinstance(found, Call) or bool(found.call and not (found.was_hidden or message))
        return await _secret(server, await load(server, request, found.id, whole_call=on_board))


async def _latest(server: GuildStore, channel: int, table: Table) -> Roll | Call | None:
    """Return the roll or call that a channel was last shown. Their ids and messages' all tell the time."""
    made = (await server.prompts.last_call_in(channel), await server.rolls.last_in(channel, table.id))
    shown: dict[int, Roll | Call] = {each.id: each for each in made if each}
    reveals = await server.outbox.posted_in(channel, RevealedCard.kind)
    last = max(reveals, key=lambda each: each.messages, default=None)
    if last and last.about and (revealed := await server.rolls.get(last.about)):
        shown[last.messages[0]] = revealed
    return shown[max(shown)] if shown else None


async def hidden_roll(request: Request, id_: int) -> Secret[Amendable]:
    async with db.reading(request) as server:
        return await _secret(server, await load(server, request, id_, whole_call=False))


async def load(server: GuildStore, request: Request, id_: int, *, whole_call: bool) -> Amendable:
    """Load a roll or a call by its id, with its difficulty, for its table's SysAdmin."""
    roll = await stored.original(server, id_)
    prompt = await server.prompts.get(roll.call if roll else id_)
    call = prompt if isinstance(prompt, Call) else None
    found = roll or call
    if found is None:
        raise Refusal("Only a SysAdmin of that roll's table can do that, and only while its log holds it.")
    await request.sysadmin_table_by_id(server, found.table_id)
    rolls = [roll] if roll else []
    if call and (whole_call or roll is None):
        rolls = await stored.originals(server, call.roll_ids)
    return Amendable(request.guild, found.table_id, rolls, call, whole_call and call is not None)


async def _secret(server: GuildStore, found: Amendable) -> Secret[Amendable]:
    if not found.parts:
        raise Refusal("That roll is void. Amend the one that replaced it.")
    return Secret(found, (await server.tables.at(found.table_id)).sysadmins)
