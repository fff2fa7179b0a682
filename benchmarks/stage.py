"""The loopback stand-in for Discord, with what the benchmarks need besides: uploads, buttons and a stopwatch."""

import time
from typing import Any, NamedTuple

from aiohttp import web

from cogs.core.custom_ids import id_of
from rules.base.actions import Tap
from tests.support.discord_stub import GUILD, Stub

_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_ATTACHMENT, _BUTTON_PRESS, _EPHEMERAL = 11, 3, 64


class Upload(NamedTuple):
    name: str
    content: bytes


class Stage(Stub):
    def __init__(self) -> None:
        super().__init__()
        self.answered_at: dict[int, float] = {}
        self.files: dict[int, bytes] = {}
        """What each interaction's reply had attached."""
        self._uploads: list[Upload] = []

    async def press(self, tap: Tap, **who: int) -> int:
        """A button on a private message."""
        return await self.send("press", tap=tap, **who)

    async def dispatch(self, name: str, data: Any, guild: int = GUILD) -> None:
        if name == "INTERACTION_CREATE":
            data |= self._as_a_press(data["data"]) or {"data": self._with_types(data["data"])}
        await super().dispatch(name, data, guild)

    def _as_a_press(self, command: Any) -> Any:
        if command["name"] != "press":
            return None
        button = {"custom_id": id_of(command["options"][0]["value"]), "component_type": 2}
        message = self._message() | {"flags": _EPHEMERAL, "components": []}
        return {"type": _BUTTON_PRESS, "data": button, "message": message}

    def _with_types(self, command: Any) -> Any:
        options = command["options"]
        for option in options[0].get("options", options) if options else ():
            if isinstance(upload := option["value"], Upload):
                self._uploads.append(upload)
                id = str(len(self._uploads))
                url = f"http://127.0.0.1:{self.port}/api/uploads/{id}"
                file = {"id": id, "filename": upload.name, "size": len(upload.content), "url": url, "proxy_url": url}
                option |= {"type": _ATTACHMENT, "value": id}
                command["resolved"] = {"attachments": {id: file}}
            else:
                option["type"] = _OPTION_TYPES[type(option["value"])]
        return command

    async def _api(self, request: web.Request) -> web.Response:
        match request.match_info["path"].split("/"):
            case ["uploads", id]:
                return web.Response(body=self._uploads[int(id) - 1].content)
        return await super()._api(request.clone(client_max_size=2**26))

    async def _received(self, request: web.Request, interaction: int) -> Any:
        body = await super()._received(request, interaction)
        if self.replies[interaction]:
            self.answered_at.setdefault(interaction, time.perf_counter())
        for field in (await request.post()).values() if request.content_type != "application/json" else ():
            if isinstance(field, web.FileField):
                self.files[interaction] = field.file.read()
        return body
