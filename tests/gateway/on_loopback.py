"""Run a program with discord.py pointed at a local port: on_loopback.py PORT MODULE:FUNCTION ARGS."""

import pkgutil
import sys

import discord
import yarl

if __name__ == "__main__":
    del sys.path[0]
    _, port, program, *arguments = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")
    sys.argv = ["checkwright", *arguments]
    pkgutil.resolve_name(program)()
