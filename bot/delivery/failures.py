"""Why a request to Discord failed, in words for a SysAdmin, and how any fault is logged."""

import math
import traceback

import aiohttp
import discord

from bot.errors import StoreError, log
from bot.play.messages.sending import Failure
from bot.rules.refusal import listed

NETWORK = (aiohttp.ClientError, OSError)
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, *NETWORK)
LONGEST_SLEEP = 30  # seconds. A longer rate limit raises `RateLimited`; discord.py takes no lower setting.
TOO_LATE = 10062
ALREADY_ANSWERED = 40060
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083

_CLOSED = "their direct messages are closed."
_CAUSES = {
    10003: "that channel no longer exists.",
    10004: "I am not a member of that server, so I can't send direct messages for it.",
    UNKNOWN_MEMBER: "they have left the server.",
    50007: _CLOSED,
    50278: _CLOSED,
    THREAD_ARCHIVED: "that thread is archived. Write in it to open it again.",
    160005: "that thread is locked. Ask a moderator to unlock it.",
}
_TOO_FAST = (30046, 40003)  # editing old messages, and opening direct messages


def explain(error: Exception, channel: object = None) -> Failure:
    """Say why a request failed, and whether to try again. `channel` is its own, if cached."""
    if isinstance(error, NETWORK):
        return Failure("Discord couldn't be reached.", "passing")
    if isinstance(error, discord.RateLimited):
        return Failure("Discord has asked me to slow down.", "passing", wait=math.ceil(error.retry_after))
    if not isinstance(error, discord.HTTPException):
        report(error)
        return Failure("something went wrong on my side.", "ours")
    if error.status >= 500 or error.status == 429 or error.code in _TOO_FAST:
        return Failure(f"Discord is having trouble (error {error.status}).", "passing")
    if error.code in _CAUSES:
        return Failure(_CAUSES[error.code], "reader_left" if error.code == UNKNOWN_MEMBER else "final")
    if error.status == 403:
        return Failure(_why_forbidden(channel), "final")
    return Failure(f"Discord refused it (error {error.status}, code {error.code}).", "final")


def obstacle(channel: object, granted: discord.Permissions) -> str | None:
    """Say what keeps the bot from posting in a channel, if its permissions there show anything."""
    needed = {"view_channel": "View Channel", "embed_links": "Embed Links"}
    if isinstance(channel, discord.Thread):
        if channel.locked and not granted.manage_threads:
            return _CAUSES[160005]
        needed["send_messages_in_threads"] = "Send Messages in Threads"
    else:
        needed["send_messages"] = "Send Messages"
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = "Connect"
    missing = [name for flag, name in needed.items() if not getattr(granted, flag)]
    return f"I lack {listed(missing, 'and')} there. Ask a server admin to allow that." if missing else None


def report(error: Exception) -> None:
    """Log where something failed, but not the error's message, which may quote a sheet or a hidden roll."""
    if isinstance(error, StoreError):
        log.warning("The database is unavailable: %s", error)
    elif isinstance(error, discord.HTTPException):
        log.warning("Discord refused a request: status %s, code %s", error.status, error.code)
    elif isinstance(error, discord.RateLimited):
        log.warning("Discord asked for a wait of %.0f seconds", error.retry_after)
    elif isinstance(error, NETWORK):
        log.warning("Discord couldn't be reached: %s", type(error).__name__)
    else:
        log.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def _why_forbidden(channel: object) -> str:
    if isinstance(channel, discord.Thread | discord.abc.GuildChannel):
        is_thread = isinstance(channel, discord.Thread)
        known = channel.guild.default_role is not None and (not is_thread or getattr(channel, "parent", None))
        if known and (found := obstacle(channel, channel.permissions_for(channel.guild.me))):
            return found
        if isinstance(channel, discord.Thread) and channel.is_private():
            return "I am not in that private thread. Mention me there to add me."
    return (
        "Discord won't let me. I need to be in the server, with View Channel, Send Messages and Embed Links "
        "there. In a private thread, mention me to add me."
    )
