"""The live bot's log, which says where something failed and never with what: no token, and no players' text."""

import logging
import re
import traceback
from typing import Any

from play.engine.worker import WorkerFault

_FRAME = re.compile(r'^  File "[^"\n]+\.py", line \d+, in [\w<>]+$', re.MULTILINE)
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s]+")


class Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        message = str(_without_message(record.msg))
        if isinstance(record.args, tuple) and record.args:
            message %= tuple(map(_without_message, record.args))
        # After their first line, asyncio's reports and Python's warnings quote the values concerned.
        headline = message.partition("\n")[0].partition("(" if record.name == "asyncio" else "\n")[0]
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {headline}"]
        error = record.exc_info[1] if record.exc_info else None
        seen: list[BaseException] = []
        while error is not None and error not in seen:
            lines += [f"caused by {kind_of(error)}" if seen else kind_of(error), *_frames(error)]
            seen.append(error)
            error = error.__cause__ or error.__context__
        return _INTERACTION_TOKEN.sub(r"\1…", "\n".join(lines).replace(self._token, "…"))


def keep_log(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(True)
    # Unlike logging's own report of a bad format, this one must not print the arguments.
    logging.raiseExceptions = False


def kind_of(error: BaseException) -> str:
    """An error's class and numbers. Its message may quote what somebody typed."""
    numbers = ((name, getattr(error, name, None)) for name in ("status", "code", "errno", "sqlite_errorcode"))
    return ", ".join((type(error).__name__, *(f"{name} {value}" for name, value in numbers if type(value) is int)))


def _without_message(value: Any) -> Any:
    return kind_of(value) if isinstance(value, BaseException) else value


def _frames(error: BaseException) -> list[str]:
    here = traceback.walk_tb(error.__traceback__)
    frames = [f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}' for frame, line in here]
    return frames + (_FRAME.findall(str(error)) if isinstance(error, WorkerFault) else [])
