"""Who is asking, and where."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Actor:
    user: int
    name: str
    channel: int
    interaction: int
    at: datetime
    guild: int | None = None
    parent: int | None = None
    """The channel that a thread or forum post belongs to."""
    private: bool = False
    """In a private thread, whose doings show nowhere else."""
    direct: bool = False
    """In a DM with the bot, where the user is the GM."""
    manages_channel: bool = False
    in_forum: bool = False
    """In a forum's post. The forum itself takes no commands."""
    owns_post: bool = False
