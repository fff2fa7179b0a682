"""What every grammar shares: tidying typed text, running Lark, and saying where reading stopped."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from rules.base import limits
from rules.base.errors import NotationError
from rules.base.names import listed

_LOOKALIKES = {
    "'": "‘’‚‛′ʼ´",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−﹣➖",
    "+": "➕",
    "×": "✕✖⨯",
    "/": "÷∕⁄➗",
    "*": "∗",
    ">=": "≥⩾",
    "<=": "≤⩽",
    "...": "…",
    " ": "\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\r\v\f\x85\u2028\u2029",
    "": "\x00\u00ad\u200b\u200c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff",
}
_PLAIN = {ord(odd): plain for plain, odds in _LOOKALIKES.items() for odd in odds}
_PLAIN |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_UNTIDY = re.compile(r"[^ -)+-^a-~]")
_MARKDOWN = re.compile(
    r"(?<![\d)*])(\*{2,3}|__)(?=\S)(?P<bold>(?:(?!\1).)++)(?<=\S)\1(?!\d)"
    r"|(?<!`)(`++)(?P<code>[^`]++)\3"
    r"|(?:^|(?<=\s)(?=.[^\W\d]))([*_])(?=\S)(?P<italic>[^*_\n]+)(?<=\S)\5(?!\w)"
)
"""No branch scans past its own next marker, so that a file full of markers takes linear time."""
NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
"""A pattern for a whole number, with or without thousands commas."""

_reading: ContextVar[str] = ContextVar("reading")


def normalise(text: str) -> str:
    """Phone and forum text as a keyboard would have typed it. Case, accents, `×` and line breaks stay."""
    if _UNTIDY.search(text):
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).translate(_PLAIN)
        text = _MARKDOWN.sub(lambda match: match["bold"] or match["code"] or match["italic"], text)
    text = text.strip()
    return text[:-1].rstrip() if text.endswith(".") and not text.endswith("..") else text


def tidied(text: str) -> str:
    """Normalised text, singly spaced and without any quotes around the whole of it, if it is short enough to read."""
    limits.TEXT.check(len(text))
    text = normalise(text)
    if "  " in text:
        text = re.sub(" +", " ", text)
    return normalise(text[1:-1]) if text[:1] == '"' == text[-1:] and text.count('"') == 2 else text


def lowered(text: str) -> str:
    """The text in lower case and without accents, letter for letter, so that positions in it hold for the text."""
    return text.lower() if text.isascii() else "".join(map(_bare_letter, text))


@lru_cache(maxsize=1024)
def _bare_letter(char: str) -> str:
    return unicodedata.normalize("NFD", char)[0].lower()[0]


def any_word(words: Iterable[str]) -> str:
    """A pattern for any of these whole words, which a digit may follow."""
    choices = "|".join(re.escape(word).replace(r"\ ", " +") for word in sorted(words, key=len, reverse=True))
    return f"(?:{choices})(?![a-z])"


def number(digits: str) -> int:
    return limits.VALUE.check(int(digits.replace(",", "")))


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
            _check_depth(text)
        outer = _reading.set(text)
        try:
            return self.parser.parse(lowered(text), start or self.starts[0])
        except Misread as fault:
            raise NotationError(fault.message, text, fault.position, fault.example or self.example) from None
        except UnexpectedInput as fault:
            raise self._explained(fault, text, start or self.starts[0]) from None
        finally:
            _reading.reset(outer)

    def reach(self, text: str, start: str) -> int:
        """The length of the longest beginning of the text that has the form of `start`; 0 if none has."""
        ends = [0]
        outer = _reading.set(text)
        parser = self.parser.parse_interactive(lowered(text), start)
        try:
            for token in parser.lexer_thread.lex(parser.parser_state):  # type: ignore[no-untyped-call]
                parser.feed_token(token)
                if "$END" in parser.accepts():  # type: ignore[no-untyped-call]
                    ends.append(token.end_pos)
        except (UnexpectedInput, Misread):
            pass
        finally:
            _reading.reset(outer)
        return ends[-1]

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
        head += ")" * (head.count("(") - head.count(")"))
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


def _check_depth(text: str) -> None:
    depth = 0
    for char in text:
        depth = limits.DEPTH.check(max(0, depth + (char == "(") - (char == ")")))
