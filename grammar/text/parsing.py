"""Running Lark, and saying where reading stopped."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from grammar.text.typography import lowered, with_brackets_closed
from rules.base import limits
from rules.base.errors import NotationError
from rules.base.names import listed

_reading: ContextVar[str] = ContextVar("reading")


def typed(*tokens: Token) -> str:
    """A token of the text now being read, or a run of them, as it was typed: with its case and accents."""
    return _reading.get()[tokens[0].start_pos : tokens[-1].end_pos]


def being_read() -> str:
    return _reading.get()


class Misread(Exception):
    """Raised by a transformer for a fault at a token. The grammar turns it into a `NotationError`."""

    def __init__(self, message: str, at: Token | int, example: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.position = at if isinstance(at, int) else at.start_pos or 0
        self.example = example


class Grammar:
    """A .lark file, compiled to an LALR parser when first used.

    The parser sees `lowered` text, so its terminals are in lower case; `typed` gives a token's own spelling.
    `expected` has a player's words for the terminals worth naming in an error, and `terminals` adds
    patterns that are built in Python, such as `any_word(ALIASES)`.
    """

    def __init__(
        self,
        path: Path,
        transformer: Transformer[Token, Any],
        *,
        example: str,
        expected: Mapping[str, str],
        terminals: Mapping[str, str] | None = None,
        starts: Iterable[str] = ("start",),
    ) -> None:
        self.path = path
        self.transformer = transformer
        self.example = example
        self.expected = expected
        self.terminals = terminals or {}
        self.starts = list(starts)

    @cached_property
    def parser(self) -> Lark:
        patterns = {name: pattern.replace("/", r"\/") for name, pattern in self.terminals.items()}
        source = self.path.read_text("utf-8") + "".join(f"\n{name}: /{pattern}/" for name, pattern in patterns.items())
        return Lark(source, parser="lalr", start=self.starts, transformer=self.transformer)

    def parse(self, text: str, start: str | None = None) -> Any:
        """What the transformer makes of text that is already `tidied`."""
        if text.count("(") > limits.DEPTH.most:
            _require_shallow(text)
        outer = _reading.set(text)
        try:
            return self.parser.parse(lowered(text), start or self.starts[0])
        except Misread as fault:
            raise NotationError(fault.message, text, fault.position, fault.example or self.example) from None
        except UnexpectedInput as fault:
            raise self._explained(fault, text, start or self.starts[0]) from None
        finally:
            _reading.reset(outer)

    def ends(self, text: str, start: str | None = None) -> tuple[list[int], int]:
        """Where a beginning of the text might be whole, shortest first, and where its last readable token starts."""
        ends, last = [], 0
        outer = _reading.set(text)
        parser = self.parser.parse_interactive(lowered(text), start or self.starts[0])
        try:
            for token in parser.lexer_thread.lex(parser.parser_state):  # type: ignore[no-untyped-call]
                parser.feed_token(token)
                last = token.start_pos
                if "$END" in parser.choices():  # type: ignore[no-untyped-call]
                    ends.append(token.end_pos)
        except (UnexpectedInput, Misread, NotationError):
            pass
        finally:
            _reading.reset(outer)
        return ends, last

    def _explained(self, fault: UnexpectedInput, text: str, start: str) -> NotationError:
        ended = isinstance(fault, UnexpectedToken) and fault.token.type == "$END"
        position = len(text) if ended else fault.pos_in_stream or 0
        allowed = fault.accepts if isinstance(fault, UnexpectedToken) else getattr(fault, "allowed", None)
        wanted = list(dict.fromkeys(words for name, words in self.expected.items() if name in (allowed or ())))
        if ended:
            found = "That ends too soon" if text else "There is nothing to read"
        else:
            found = f"I could not read “{''.join(text[position:].split()[:1])[:30]}”"
        message = f"{found}: I expected {listed(wanted, 'or')}." if wanted else f"{found}."
        return NotationError(message, text, position, self._mended(text, position, start))

    def _mended(self, text: str, position: int, start: str) -> str:
        """The user's own text, if closing its brackets or stopping short of the fault makes it right."""
        head = text[:position].rstrip(" +-*/×<>=(,;\n")
        head = with_brackets_closed(head)
        if not 2 < len(head) <= 60 or (text[position - 1 : position + 1].isalnum() and position < len(text)):
            return self.example
        try:
            self.parser.parse(lowered(head), start)
        except (UnexpectedInput, Misread, ValueError):
            return self.example
        return head


@contextmanager
def within(text: str, offset: int) -> Iterator[None]:
    """Make errors in the part of `text` that starts at `offset` point into the whole."""
    try:
        yield
    except NotationError as error:
        raise NotationError(error.message, text, min(offset + error.position, len(text)), error.example) from None


def _require_shallow(text: str) -> None:
    depth = 0
    for char in text:
        if char == "(":
            depth = limits.DEPTH.check(depth + 1)
        elif char == ")" and depth:
            depth -= 1
