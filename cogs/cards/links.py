"""Links to live cards. A card cannot know their addresses, so they are filled in as it is sent."""

import re

CARD_LINK = re.compile(r"(?<!\\)\[(?P<label>[\w ]+)\]\(card:(?P<record>\d+):(?P<channel>\d+)\)")


def card_link(label: str, record: int, channel: int) -> str:
    return f"[{label}](card:{record}:{channel})"
