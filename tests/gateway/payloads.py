"""The pieces of Discord's payloads."""

import json

from aiohttp import web

BOT = {"id": "900", "username": "Checkwright", "discriminator": "0", "avatar": None, "bot": True}
EVERY_PERMISSION = str((1 << 50) - 1)


def user(id_):
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


def member(id_):
    return {"user": user(id_), "roles": [], "joined_at": None, "flags": 0, "permissions": EVERY_PERMISSION}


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
    if request.content_type == "application/json":
        return json.loads(await request.read())
    return json.loads((await request.post())["payload_json"])
