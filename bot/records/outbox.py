"""A message that the bot owes to Discord, or has sent and keeps up to date."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OutboxRow:
    """With no `due_at` it has either been sent, or could not be and waits for its member."""

    id: int  # also the message's nonce, so that Discord drops a second copy
    guild_id: int
    table_id: int
    kind: str
    subject: str  # what to show, as JSON
    about: int | None  # the roll or prompt that it shows
    channel: int
    member: int | None  # its only reader, if it is private
    token: str | None  # of the interaction that it answers
    messages: tuple[int, ...]  # its ids in Discord, once it has been posted
    made_at: int
    due_at: int | None
    attempts: int = 0
    version: int = 0  # counts the changes to what it shows
    digest: str | None = None  # of the card that its messages are known to show
