"""A portrait's link. It is checked by its shape alone, and never fetched."""

import re
from urllib.parse import quote

from bot.rules import limits
from bot.rules.refusal import Refusal

_NONE = ("none", "off", "remove", "clear", "no", "-")
_DISCORDS_OWN = ("cdn.discordapp.com", "media.discordapp.net")
# Discord refuses a whole message whose picture has a malformed link.
_LINK = re.compile(
    r"https://((?:[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?\.)+[a-z]{2,24}(?::\d{1,4})?)([/?]\S*)",
    re.IGNORECASE | re.ASCII,
)


def portrait(text: str) -> str:
    """Return a link as it is to be stored, or nothing if the text asks for none."""
    text = text.strip().removeprefix("<").removesuffix(">")
    if text.lower() in _NONE:
        return ""
    match = _LINK.fullmatch(text)
    if not match:
        raise Refusal(
            "Give a picture's whole link, starting with https://, or “none” to take the portrait off."
        )
    path = quote(re.sub(r"%(?![\da-fA-F]{2})", "%25", match[2]), "%/?&=:,;@+~!$*'()#", errors="ignore")
    host = match[1].lower()
    if host in _DISCORDS_OWN and "attachments/" in path:
        path = path.partition("?")[0]  # its parameters expire, and Discord renews a link that has none
    link = f"https://{host}{path}"
    limits.at_most("characters in a link", link, limits.LINK)
    return link
