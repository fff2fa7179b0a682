"""When a table that nobody has erased goes by itself.

Time here is time for which the bot has been connected. No date is stored, so no wrong clock can cut a wait short.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from sqlite3 import Connection

from data.records import IN_LIST

GRACE = timedelta(days=30)
"""How long a table outlasts the bot's removal from its server, or its last command in a channel since deleted."""
UNUSED = timedelta(days=365)
"""How long a table outlasts its last command on a server that has only the commands, where no removal is announced."""


@dataclass(frozen=True)
class Retention:
    connection: Connection

    def pass_time(self, elapsed: timedelta, servers: Collection[int]) -> None:
        """`servers` are those that the bot is now a member of."""
        seconds, present = int(elapsed.total_seconds()), str(list(servers))
        self.connection.execute(
            "INSERT INTO servers SELECT value, NULL FROM json_each(?) WHERE true"
            " ON CONFLICT DO UPDATE SET away = NULL WHERE away IS NOT NULL",
            (present,),
        )
        self.connection.execute(
            f"UPDATE servers SET away = coalesce(away + ?, 0) WHERE guild_id NOT {IN_LIST}",
            (seconds, present),
        )
        self.connection.execute("UPDATE channels SET idle = idle + ?1 WHERE ?1 > 0", (seconds,))

    def abandoned_tables(self) -> list[int]:
        query = """
            SELECT table_id FROM channels LEFT JOIN servers USING (guild_id)
            WHERE away >= ? OR (channels.guild_id IS NOT NULL AND servers.guild_id IS NULL AND idle >= ?)
        """
        return [id for (id,) in self.connection.execute(query, (GRACE.total_seconds(), UNUSED.total_seconds()))]

    def quiet_tables(self) -> list[int]:
        """Those on the bot's servers whose channels may have been deleted, for all that has been heard of them."""
        query = "SELECT table_id FROM channels JOIN servers USING (guild_id) WHERE away IS NULL AND idle - seen >= ?"
        return [id for (id,) in self.connection.execute(query, (GRACE.total_seconds(),))]

    def note_existing(self, channels: Collection[int]) -> None:
        self.connection.execute(f"UPDATE channels SET seen = idle WHERE table_id {IN_LIST}", [str(list(channels))])

    def forget_servers_left(self) -> None:
        """Those whose time is up, once their tables are gone."""
        self.connection.execute(
            "DELETE FROM servers WHERE away >= ? AND guild_id NOT IN (SELECT guild_id FROM channels WHERE guild_id)",
            (GRACE.total_seconds(),),
        )
