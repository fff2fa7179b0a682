"""Links to pictures, which are kept and shown again for as long as a game lasts."""

import re

from rules.base.errors import Refusal

_UPLOAD = re.compile(r"(?i)https?://[\w.-]*\.discordapp\.(?:com|net)(?::\d+)?/(?:ephemeral-)?attachments/")


def require_lasting(link: str, instead: str) -> None:
    if _UPLOAD.match(link):
        raise Refusal(f"Links to Discord uploads expire. {instead}")
