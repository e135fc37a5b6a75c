"""A server under SimCord, with people who use the real bot as they would in Discord."""

import json
import re
from contextlib import contextmanager

import discord
import simcord
from simcord.results import ResponseMessage

from bot.cards.faces import every_face
from bot.client import Checkwright
from bot.config import Settings
from tests.dice import LoadedDice

JERRA = {
    "name": "Jerra D’cor",
    "attributes": "Might 2, Intellect 1, Luck 2",
    "abilities": "Strike 3 (Might), Dueling 2 (Might)",
}
STEPHAN = {
    "name": "Stephan",
    "level": 12,
    "attributes": "Intellect 4, Guile 2",
    "abilities": "Perception 2 (Intellect), Heavy Blades 2 (Might), Light Blades 2 (Agility)",
}
GUARD = {"name": "Gorbag", "attributes": "Intellect 1", "abilities": "Perception 1 (Intellect)"}


def raw_text(message):
    """Everything that a message's readers are sent, markdown and all."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    for control in controls(message):
        parts += [control.get("label"), *(option["label"] for option in control.get("options", []))]
    return "\n".join(filter(None, parts))


def text_of(message):
    """A message as it reads: no bold or italics, single spaces, and discards still ~~struck~~."""
    plain = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"\1", raw_text(message))
    plain = re.sub(
        r"<:d\d+_(rolled|discarded|unused)_(\d+):\d+>",
        lambda die: f"{die[2]} " if die[1] == "rolled" else f"~~{die[2]}~~ ",
        plain,
    )
    plain = re.sub(r"\\(.)|\*", lambda match: match[1] or "", plain)
    return re.sub(r"(?m) +(?=[ ,]|$)", "", plain)


def controls(message):
    return [control.to_dict() for row in message.components for control in row.children]


class Answer:
    """All that the bot sent for one interaction."""

    def __init__(self, table, result):
        assert result.acknowledged, "the bot never answered"
        self.table, self.result = table, result
        self.messages = [each.message for each in (result.response, *result.followups) if each]
        self.messages += table.posted_for(result)
        self.form = result.modal

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def private(self):
        return all(message.flags.ephemeral for message in self.messages)

    @property
    def last(self):
        return self.messages[-1]

    @property
    def boxes(self):
        """A form's fields, with what they start out holding."""
        fields = [label["component"] for label in self.form["components"]]
        return {field["custom_id"]: field.get("value") or "" for field in fields}

    def option(self, menu, label):
        """The value of an option in one of a form's menus."""
        fields = {each["component"]["custom_id"]: each["component"] for each in self.form["components"]}
        return next(each["value"] for each in fields[menu]["options"] if each["label"] == label)

    async def files(self):
        return {file.filename: await file.read() for message in self.messages for file in message.attachments}

    async def json(self):
        (data,) = (await self.files()).values()
        return json.loads(data)

    def refused(self, cause):
        """Whether the last word was a private warning that names `cause`."""
        said = text_of(self.last)
        assert said.startswith(("⚠️", "❓")), said
        assert cause in said
        return self.last.flags.ephemeral


class Person:
    def __init__(self, table, member, channel):
        self.table, self.member, self.channel = table, member, channel
        self.id, self.mention = member.id, member.mention

    def at(self, channel):
        return Person(self.table, self.member, channel)

    async def run(self, command, dice=(), /, **options):
        self.table.dice.load(*dice)
        options = {name: each.member if isinstance(each, Person) else each for name, each in options.items()}
        return Answer(self.table, await self.member.slash(self.channel, command, **options))

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in choices}

    async def click(self, on, label, dice=()):
        self.table.dice.load(*dice)
        message = self._message(on, lambda control: control.get("label") == label)
        return Answer(self.table, await self._actor(message).click(message, label=label))

    async def pick(self, on, *labels, dice=()):
        self.table.dice.load(*dice)

        def values(control):
            options = control.get("options", [])
            return [each["value"] for each in options if any(each["label"].startswith(x) for x in labels)]

        message = self._message(on, values)
        menu = next(filter(values, controls(message)))
        return Answer(
            self.table, await self.member.select(message, values(menu), custom_id=menu["custom_id"])
        )

    async def submit(self, opened, dice=(), /, *, in_dm=False, **typed):
        self.table.dice.load(*dice)
        actor = self.member.user if in_dm else self.member
        kept = {name: value for name, value in opened.boxes.items() if value}
        return Answer(self.table, await actor.submit_modal(opened.result, kept | typed))

    async def amend(self, message):
        return Answer(self.table, await self.member.context_menu(self.channel, "Amend roll", message))

    async def press_again(self, message, label):
        """A double tap: the second arrives from a client that still shows the button."""
        with self.table.showing(message, [row.to_dict() for row in message.components]):
            return await self.click(message, label)

    @property
    def seen(self):
        return self.channel.history(viewer=self.member)

    @property
    def dms(self):
        return self.member.user.dm_channel.history()

    def close_dms(self, status=403, code=50007):
        path = f"/channels/{self.member.user.dm_channel.id}/messages"
        self.table.env.inject_error("POST", path, status=status, code=code, times=None)

    def _actor(self, message):
        return (
            self.member.user
            if message.channel.id in self.table.env.backend.dm_channels.values()
            else self.member
        )

    @staticmethod
    def _message(on, wanted):
        messages = on.messages if isinstance(on, Answer) else [on]
        found = [message for message in messages if any(map(wanted, controls(message)))]
        assert found, f"no such control in: {[text_of(message) for message in messages]}"
        return found[-1]


class PromptEnv(simcord.Env):
    """Looks again for the end of the bot's work after 2 ms, where SimCord waits 50."""

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.002})


class Table:
    """Sam has Manage Server; so has Olive, who is only a player. Ann, Ben and Cal have no rights."""

    def __init__(self, url, *, has_faces=True):
        self.url, self.has_faces = url, has_faces
        self.dice = LoadedDice()
        self._bots, self._posts, self._deleted = [], {}, {}

    def new_bot(self, **settings):
        given = {"database_url": self.url, "shard_count": 1, "flood_limit": 10_000, **settings}
        self._bots.append(Checkwright(Settings.model_construct(**given), self.dice))
        return self._bots[-1]

    async def __aenter__(self):
        self.env = PromptEnv(self.new_bot(), settle_timeout=20)
        for face in every_face() if self.has_faces else ():  # as after any start but the first
            self.env.backend.create_application_emoji(face.name)
        await self.env.start()
        self.env.backend.subscribers.append(self._note_nonce)
        self._keep_deleted_messages()
        self.guild = self.env.create_guild()
        await self.env.settle()  # while it has no channel for a welcome
        self.channel = self.guild.create_text_channel("game")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.sam, self.olive = (self.join(name, roles=[managers]) for name in ("Sam", "Olive"))
        self.ann, self.ben, self.cal = map(self.join, ("Ann", "Ben", "Cal"))
        return self

    async def __aexit__(self, *_):
        try:
            await self.env.shutdown()
            self.env.raise_errors()
        finally:
            for bot in self._bots:
                await bot.store.close()

    def join(self, name, roles=()):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def elsewhere(self, person):
        """The same user, with Manage Server, on a new server."""
        guild = self.env.create_guild("Elsewhere")
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        return Person(
            self, guild.add_member(person.member.user, roles=[role]), guild.create_text_channel("game")
        )

    def private_channel(self, *readers):
        overwrites = {each.member: discord.PermissionOverwrite(view_channel=True) for each in readers}
        overwrites[self.env.bot.user] = discord.PermissionOverwrite(view_channel=True)
        overwrites[self.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
        return self.guild.create_text_channel("backstage", overwrites=overwrites)

    def thread_in(self, parent, owner=None, *, private=False):
        thread = self.env.backend.create_thread(
            parent.id, "scene", (owner or self.ann).id, type=12 if private else 11
        )
        return simcord.ChannelHandle(self.env, self.guild, thread)

    def posted_for(self, result):
        """The public answers that went as the bot's own posts, with the interaction's id as nonce."""
        interaction = result._interaction  # noqa: SLF001
        ids = self._posts.get(str(interaction.id), ())
        stored = self.env.backend.messages[interaction.channel_id] if ids else {}
        return [ResponseMessage(self.env, stored[id_]).message for id_ in ids if id_ in stored]

    @contextmanager
    def showing(self, message, components):
        """Let a message be pressed as a client may still show it, even if it has been changed or deleted."""
        held = self.env.backend.messages[message.channel.id]
        is_deleted = message.id not in held
        stored = held.setdefault(message.id, self._deleted.get(message.id))
        present, stored.components = stored.components, components
        try:
            yield
        finally:
            if stored.components is components:
                stored.components = present
            if is_deleted:
                held.pop(message.id, None)

    def _keep_deleted_messages(self):
        backend = self.env.backend
        delete = backend.delete_message

        def keep_and_delete(channel, id_, *more, **options):
            self._deleted[id_] = backend.get_message(channel, id_)
            return delete(channel, id_, *more, **options)

        backend.delete_message = keep_and_delete

    def _note_nonce(self, event, payload):
        if event == "MESSAGE_CREATE" and "guild_id" in payload and self.env.backend.http_requests:
            body = self.env.backend.http_requests[-1].json
            if (
                isinstance(body, dict)
                and "nonce" in body
                and payload["author"]["id"] == str(self.env.bot.user.id)
            ):
                self._posts.setdefault(body["nonce"].partition(".")[0], []).append(int(payload["id"]))

    async def restart(self, **settings):
        await self.env.restart_bot(self.new_bot(**settings))

    async def wait_days(self, days):
        await self.env.advance_time(days * 24 * 60 * 60)

    @property
    def public(self):
        return self.channel.history()

    async def play_the_system(self):
        await self.sam.run("table setup")
        await self.ann.run("character create", **JERRA)
        await self.ben.run("character create", **STEPHAN)
        await self.sam.run("gm npc create", **GUARD)
        return self

    async def play_limitless(self):
        await self.sam.run("table setup", rules="limitless")
        await self.ann.run("character create", name="Wren", attributes="Agility 13, Endurance 10, Wisdom 12")
        await self.ben.run("character create", name="Brom", attributes="Agility 8, Endurance 15")
        return self
