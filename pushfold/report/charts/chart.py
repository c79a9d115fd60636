"""A chart: something to draw, with its name and its table. Nothing is drawn until it is saved."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto

import pandas as pd

from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Grid

Draw = Callable[[Canvas], None]

_LONGEST_STEM = 80
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # device names on Windows


class Rank(IntEnum):
    """The order in which charts against a known range get a place on their cheat sheet."""

    BREAK_EVEN = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Chart:
    name: str  # what its files are named after
    title: str  # its bookmark, and its line in the contents
    section: str = ""
    draw: Draw | None = None
    frame: Callable[[], pd.DataFrame] | None = None
    in_book: bool = True
    as_picture: bool = True
    grid: Callable[[], Grid] | None = None  # for the cheat sheet
    rank: Rank = Rank.OTHER
    front: bool = False  # one of the few pages that most players need
    # Like charts share a line of the contents, such as "BB calls", each under a tag, such as "CO".
    line: str = ""
    tag: str = ""
    part: str = ""  # what tells its file from the rest of an answer's, if not the title
    # For a single answer: all that was asked, as plain values that `repr` gives in full.
    question: object = None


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
