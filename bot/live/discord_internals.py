"""Every use of discord.py's private API. Check it before allowing a newer discord.py in pyproject.toml."""

from collections.abc import Callable
from typing import Any

import discord


def on_servers_listed(client: discord.Client, listener: Callable[[int, set[int]], None]) -> None:
    """As each session begins, tell `listener` its shard and the servers that Discord says the bot is in."""
    parsers = client._connection.parsers
    parse = parsers["READY"]

    def parse_ready(ready: Any) -> None:
        listener(ready["shard"][0], {int(server["id"]) for server in ready["guilds"]})
        parse(ready)

    parsers["READY"] = parse_ready
