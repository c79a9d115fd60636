"""Joining the viewer's source files and data into `index.html`."""

import base64
import html
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote as url_quote

from pushfold.errors import InputError, warn
from pushfold.ledger import Ledger
from pushfold.study.histories.reviewing import Findings
from pushfold.study.sets.results import SetResults
from pushfold.study.sets.storage import RESULTS_FILE, read_results
from pushfold.viewer.data import viewer_data

_SOURCES = Path(__file__).parent
_STYLES = ("page", "controls", "grid", "table", "drill", "print")  # a later rule wins


def claim_viewer(out: Path) -> Ledger:
    """Refuse an `index.html` that is not ours to replace."""
    ledger = Ledger(out)
    ledger.claim([out / "index.html"], lambda: [(out / "index.html", _viewer(out))])
    return ledger


def write_viewer(out: Path) -> Path:
    """Covers every set in `out`, whichever run made it."""
    with Ledger(out) as ledger, ledger.locked():  # or another run's newer page could be replaced
        ledger.write(out / "index.html", _viewer(out))
    return out / "index.html"


def _viewer(out: Path) -> bytes:
    sets = {}
    for path in sorted(out.glob(f"*/{RESULTS_FILE}")):
        try:
            sets[path.parent] = read_results(path)
        except InputError as error:
            warn(f"{error} The viewer leaves it out.")
    sets = dict(sorted(sets.items(), key=lambda item: _menu_order(item[1])))
    books = "".join(_book_link(folder, results.name) for folder, results in sets.items())
    return _page(viewer_data(list(sets.values())), books)


def review_page(findings: Findings) -> bytes:
    """The viewer, with the review's decisions as its one game."""
    return _page(viewer_data([], findings), "")


def _page(data: dict[str, Any], books: str) -> bytes:
    parts = {
        "styles": "\n".join((_SOURCES / f"styles/{s}.css").read_text("utf-8") for s in _STYLES),
        "books": books,
        # With no "<" in the data, no name can close the element that holds it.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "modules": _import_map(),
    }
    template = (_SOURCES / "index.html").read_text("utf-8")
    page = re.sub(r"\{\{(\w+)\}\}", lambda place: parts[place[1]], template)
    return page.encode(errors="replace")


def _menu_order(results: SetResults) -> tuple[bool, int, str]:
    """An address with no game means the first, so sets that have only rounds come last."""
    all_in = [series.players for series in (*results.series, *results.spots)]
    seats = all_in or [solved.spot.table.seats for solved in results.rounds]
    return not all_in, min(seats, default=2), results.name


def _book_link(folder: Path, name: str) -> str:
    book = folder / f"{folder.name}.pdf"
    address = url_quote(f"{folder.name}/{book.name}", errors="replace")
    return f'<li><a href="{address}">{html.escape(name)}</a></li>' if book.is_file() else ""


def _import_map() -> str:
    """A page opened from a disk may not import files, so it holds each module as an address."""
    folder = _SOURCES / "scripts"
    imports = {
        path.relative_to(folder).as_posix(): "data:text/javascript;base64,"
        + base64.b64encode(path.read_text("utf-8").encode()).decode()
        for path in sorted(folder.rglob("*.js"))
    }
    return json.dumps({"imports": imports}, indent=0)
