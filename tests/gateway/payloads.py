"""The pieces of Discord's payloads."""

import json

from aiohttp import web

BOT = {"id": "900", "username": "Checkwright", "discriminator": "0", "avatar": None, "bot": True}
EVERY_PERMISSION = str((1 << 50) - 1)
READ_HISTORY = 1 << 10 | 1 << 16  # View Channel, and Read Message History


def user(id_):
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


def member(id_):
    return {"user": user(id_), "roles": [], "joined_at": None, "flags": 0, "permissions": EVERY_PERMISSION}


def server(guild):
    everyone = {"id": str(guild), "name": "@everyone", "permissions": str(READ_HISTORY)}
    return {"id": str(guild), "name": "Server", "roles": [everyone | {"colors": {"primary_color": 0}}]}


def channel(guild):
    return {"id": str(guild + 1), "type": 0, "name": "game", "position": 0, "permission_overwrites": []}


def reply(body, status=200):
    """discord.py reads JSON only under exactly this content type."""
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"}
    )


def error(status, code):
    return reply({"code": code, "message": f"Error {code}"}, status)


async def body_of(request):
    """Read a request's body, and refuse it as Discord does if it repeats what must be unique."""
    if request.content_type == "application/json":
        body = json.loads(await request.read())
    else:
        body = json.loads((await request.post())["payload_json"])
    if repeats_itself(body.get("data", body)):
        refused = web.HTTPBadRequest(text=json.dumps({"code": 50035, "message": "Invalid Form Body"}))
        refused.headers["Content-Type"] = "application/json"
        raise refused
    return body


def repeats_itself(message):
    rows = message.get("components") or []
    controls = [each for row in rows for each in row.get("components") or [row["component"]]]
    lists = [
        (message.get("allowed_mentions") or {}).get("users", []),
        [each["custom_id"] for each in controls],
        *([option["value"] for option in each.get("options", [])] for each in controls),
    ]
    return any(len(set(each)) < len(each) for each in lists)
