"""The typeface, and measuring and wrapping text in it."""

from functools import cache, lru_cache
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from matplotlib.ft2font import LoadFlags

from pushfold.errors import warn

_MISSING = "\ufffd"


@cache
def font_file(bold: bool) -> Path:
    """DejaVu Sans comes with matplotlib, so charts look the same everywhere."""
    return Path(get_data_path(), "fonts", "ttf", f"DejaVuSans{'-Bold' * bold}.ttf")


@cache
def _drawn_as(character: str, bold: bool) -> str:
    return character if get_font(font_file(bold)).get_char_index(ord(character)) else _MISSING


@cache
def advance(character: str, bold: bool) -> float:
    """A character's width at size 1."""
    font = get_font(font_file(bold))
    glyph = font.load_char(ord(_drawn_as(character, bold)), LoadFlags.NO_SCALE)
    return glyph.horiAdvance / font.units_per_EM


@lru_cache(maxsize=1 << 14)
def _width(text: str, bold: bool) -> float:
    return sum(advance(character, bold) for character in text)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * _width(text, bold)


def printable(text: str) -> str:
    """With a space for each control character, and a mark for each byte that was not text.

    >>> printable("caf\\udce9\\tbar") == "caf\\ufffd bar"
    True
    """
    if text.isprintable():
        return text
    marked = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(character if character.isprintable() else " " for character in marked)


def drawable(text: str, bold: bool) -> str:
    """`printable`, with a mark for each letter that the font lacks."""
    text = printable(text)
    if text.isascii():
        return text
    drawn = "".join(_drawn_as(character, bold) for character in text)
    if drawn != text:
        warn("A name has letters that the charts' font lacks. They show as ? in the pictures.")
    return drawn


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """How many of the first characters fit."""
    for count, character in enumerate(text):
        width -= size * advance(character, bold)
        if width < 0:
            return count
    return len(text)


def shorten(text: str, width: float, size: float, bold: bool = False) -> str:
    text = printable(text)
    if _fitting(text, width, size, bold) == len(text):
        return text
    return text[: _fitting(text, width - size, size, bold)] + "…"


def wrap(text: str, width: float, size: float, most: int, bold: bool = False) -> list[str]:
    """At most `most` lines, broken at spaces."""
    lines: list[str] = []
    text = printable(text)
    while (count := _fitting(text, width, size, bold)) < len(text) and len(lines) < most - 1:
        cut = text.rfind(" ", 0, count + 1) + 1 or count
        lines.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*lines, shorten(text, width, size, bold)]
