"""A chart: something to draw, with its name and its table. Nothing is drawn until it is saved."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto

import pandas as pd

from pushfold.report.drawing.canvas import Canvas

Draw = Callable[[Canvas], None]

_LONGEST_STEM = 80
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # device names on Windows


class Priority(IntEnum):
    """The order in which pages get a place in the short book."""

    SHEET = auto()  # enough to play one game from
    MAIN = auto()
    EXTRA = auto()
    SPARE = auto()
    REFERENCE = auto()  # only in the full book


@dataclass(frozen=True)
class Chart:
    name: str  # what its files are named after
    title: str  # its bookmark, and its line in the contents
    section: str = ""
    draw: Draw | None = None
    frame: Callable[[], pd.DataFrame] | None = None
    in_book: bool = True
    as_picture: bool = True
    priority: Priority = Priority.REFERENCE
    # Like charts share a line of the contents, such as "BB calls", each under a tag, such as "CO".
    # The short book has all the pages of one tag, or none.
    line: str = ""
    tag: str = ""
    listed_as: str = ""  # in the contents, if its section says the rest of its title
    part: str = ""  # what tells its file from the rest of an answer's, if not the title
    # For a single answer: all that was asked, as plain values that `repr` gives in full.
    question: object = None


def page(title: str, draw: Draw, priority: Priority, line: str = "", tag: str = "") -> Chart:
    """One that is only in a book."""
    return Chart("", title, draw=draw, as_picture=False, priority=priority, line=line, tag=tag)


def slug(name: str, unique: bool = False) -> str:
    """A name as plain letters, digits and dashes. `unique` adds a hash of all that was dropped.

    >>> slug("../Régulier 12.5%")
    'regulier-12.5'
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"\d+\.\d+|[a-z0-9]+", plain))
    if unique or not stem or len(stem) > _LONGEST_STEM or _RESERVED.fullmatch(stem):
        return f"{stem[:_LONGEST_STEM]}-{short_hash(name)}".lstrip("-")
    return stem


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:8]
