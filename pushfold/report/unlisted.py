"""Knowing our own files in a folder that has no ledger, as the first two releases left it."""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PIL import Image

_PDF_START = re.compile(rb"%PDF-1\.\d\n%(?:.{4} ReportLab Generated|\xac\xdc \xab\xba\n)")
_PDF_PARTS = {b"Link", b"TrueType", b"Type0", b"Type3", b"CIDFontType2", b"Form", b"Image"}
_SVG_START = re.compile(
    rb'<svg xmlns="[^"]*" xmlns:xlink="[^"]*" width=.*\n<title>|(?s:.*)Matplotlib v'
)
_DPIS = (115, 144)


def looks_unedited(path: Path) -> bool:
    """Whether a picture or a book is in the very form that we saved. An editor leaves its own."""
    content = path.read_bytes()
    if path.suffix == ".pdf":
        parts = set(re.findall(rb"/Subtype ?/(\w+)", content))
        saved_once = content.count(b"%%EOF") == 1 and content.endswith(b"%%EOF\n")
        is_ours = _PDF_START.match(content) and b"/Creator (pushfold)" in content
        return bool(is_ours) and saved_once and parts <= _PDF_PARTS
    if path.suffix == ".svg":
        is_whole = content.rstrip().endswith(b"</svg>") and b"inkscape" not in content
        return is_whole and bool(_SVG_START.match(content[:2000]))
    with suppress(OSError), Image.open(path, formats=["png"]) as image:
        is_plain = image.mode in ("P", "RGB") and list(image.info) == ["dpi"]
        return is_plain and round(image.info["dpi"][0]) in _DPIS and content[-8:-4] == b"IEND"
    return False


def holds_one_of(path: Path, tables: Iterable[bytes]) -> bool:
    """Whether a CSV is one of these, but for what has changed since a release wrote it."""
    with suppress(csv.Error):
        found = _rows(path.read_bytes())
        return any(_same_table(found, _rows(table)) for table in tables)
    return False


def any_early_seat(text: str) -> str:
    """Early seats have been renamed, so one stands for all."""
    return re.sub(r"(?i)(utg)\d", r"\1", text)


def _rows(content: bytes) -> list[list[str]]:
    return list(csv.reader(any_early_seat(content.decode(errors="replace")).splitlines()))


def _same_table(found: list[list[str]], ours: list[list[str]]) -> bool:
    if "chart_bb" in ours[0] and list(map(len, found)) == list(map(len, ours)):
        # The first release ran a hand's number on over a gap, to the end of a later stretch.
        number, end = ours[0].index("chart_bb"), ours[0].index("max_bb")
        ends = {(row[0], row[end]) for row in ours}
        found = [
            [*row[:number], own[number], *row[number + 1 :]]
            if (row[0], row[number]) in ends
            else row
            for row, own in zip(found, ours, strict=True)
        ]
    return found == ours
