"""The only code that sends, edits or defers: one function for each audience."""

from bot.delivery.gate import (
    ask,
    check_may_post,
    disarm_clicked,
    redraw_clicked,
    replace_clicked,
    to_channel,
    to_invoker,
    to_member,
    to_sysadmin,
    to_table,
)
from bot.delivery.reply import in_time

__all__ = [
    "ask",
    "check_may_post",
    "disarm_clicked",
    "in_time",
    "redraw_clicked",
    "replace_clicked",
    "to_channel",
    "to_invoker",
    "to_member",
    "to_sysadmin",
    "to_table",
]
