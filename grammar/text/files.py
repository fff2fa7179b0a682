"""Turns a file's bytes into text, whatever saved it, and refuses by its cause a file that holds none."""

import codecs
import re

from rules.base import limits
from rules.base.errors import Refusal

_COPY_THE_TEXT = "Copy its text and paste that, or save it as a .txt file."
_SCREENSHOT = ("an image", "I cannot read pictures: type or paste the text instead.")
_NOT_TEXT = {
    rb"\s{0,1000}%PDF-": ("a PDF", _COPY_THE_TEXT),
    rb"\x89PNG\r|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(?:hei|mif|avi)": _SCREENSHOT,
    rb"\s{0,100}(?:<\?xml[^>]{0,200}>\s{0,100})?<svg\b": _SCREENSHOT,
    rb"PK\x03\x04.{0,4000}(?:xl/|opendocument\.spreadsheet)": ("a spreadsheet workbook", "Save the sheet as CSV."),
    rb"PK\x03\x04.{0,4000}(?:word/|opendocument\.text)": ("a word processor's document", _COPY_THE_TEXT),
    rb"PK\x03\x04|PK\x05\x06|\x1f\x8b|7z\xbc\xaf|Rar!\x1a": ("a zip or other archive", "Send the file inside it."),
    rb"\xd0\xcf\x11\xe0": ("an old Word or Excel file", "Save it as plain text or CSV."),
    rb"\{\\rtf": ("a rich text (RTF) document", _COPY_THE_TEXT),
    rb"SQLite format 3\0": ("a database", "To move a table, send the file that /table export makes."),
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")


def text_of(data: bytes, limit: limits.Limit = limits.SHEET_FILE) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with its lines ending in `\\n`."""
    for signature, (kind, advice) in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"That file is {kind}, not text. {advice}")
    limit.check(len(data))
    text = _decoded(data).rstrip("\x00\x1a").lstrip("\ufeff")
    if not text.strip():
        raise Refusal("That file is empty. Save the sheet and send it again.")
    if len(_CONTROL.findall(text)) * 100 > len(text):
        raise Refusal("That file is not text. Send a text, markdown, CSV, TSV or JSON file.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise Refusal(f"That file is cut short or damaged: it is not whole {encoding.upper()} text.") from None
    return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _unmarked_utf16(data: bytes) -> str | None:
    """Western text in UTF-16 has a zero in every other byte."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 4 < len(data) or min(even, odd) * 10 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
