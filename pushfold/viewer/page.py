"""Joining the viewer's source files and data into `index.html`."""

import base64
import hashlib
import html
import json
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote as url_quote

import numpy as np

from pushfold.cards import HANDS
from pushfold.equity.tables import BOARDS, two_way_counts
from pushfold.errors import InputError, warn
from pushfold.ledger import Ledger
from pushfold.notes import Caveat, sentences
from pushfold.pool.file import BUNDLED as BUNDLED_POOLS
from pushfold.pool.file import read_pool
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named
from pushfold.report import wording
from pushfold.report.drawing import cells
from pushfold.report.drawing.cells import action_fills
from pushfold.report.price_wording import limits
from pushfold.spot.betting import Action, ActionKind
from pushfold.spot.positions import MOST_SEATS, positions_at
from pushfold.spot.table import Blinds
from pushfold.study.histories.reviewing import Findings
from pushfold.study.sets.pool_tables import pool_pushes
from pushfold.study.sets.results import SetResults
from pushfold.study.sets.storage import RESULTS_FILE, read_results
from pushfold.viewer.games import games
from pushfold.viewer.packing import packed

_SOURCES = Path(__file__).parent
_STYLES = (
    "page",
    "controls",
    "grid",
    "table",
    "drill",
    "app",
    "sideways",
    "print",
)  # a later rule wins
_DATA = re.compile(r'<script id="data" type="application/json">(\{[^<]*)</script>')
_ONLY_APP = re.compile(r" *<!-- app -->.*?<!-- /app -->\n", re.DOTALL)

USUAL_BLINDS = (Blinds(), Blinds(ante=0.1), Blinds(ante=0.125), Blinds(bb_ante=1.0))
_SLOTS = {
    "call": ActionKind.CALL,
    "raise": ActionKind.RAISE,
    "raise2": ActionKind.RAISE,
    "raise3": ActionKind.RAISE,
    "all-in": ActionKind.ALL_IN,
}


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
    sets = _sets_in(out)
    books = "".join(_book_link(folder, results.name) for folder, results in sets.items())
    return _page(viewer_data(list(sets.values())) | {"source": _source(out)}, books)


def app_page(folder: Path | None) -> bytes:
    """The viewer, with the tabs that need a solver behind it."""
    seats = range(2, MOST_SEATS + 1)
    names = {n: [positions_at(n), positions_at(n, has_small_blind=False)] for n in seats}
    data = (
        (_written(folder) or viewer_data([*_sets_in(folder).values()]))
        if folder
        else viewer_data([])
    )
    return _page(data | {"app": {"positions": names, "pools": BUNDLED_POOLS}}, "")


def _source(out: Path) -> str:
    """A hash of the results that a page's data came from, and of the code that packs them."""
    digest = hashlib.sha256()
    for path in sorted(_SOURCES.glob("*.py")):
        digest.update(path.read_text("utf-8").encode())
    for path in sorted(out.glob(f"*/{RESULTS_FILE}")):
        with suppress(OSError):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _written(out: Path) -> dict[str, Any] | None:
    """The data of the folder's own viewer, if that is up to date. Packing every set takes long."""
    with suppress(OSError, ValueError):
        found = _DATA.search((out / "index.html").read_text("utf-8"))
        if found and (data := dict(json.loads(found[1]))).get("source") == _source(out):
            return data
    return None


def _sets_in(out: Path) -> dict[Path, SetResults]:
    sets = {}
    for path in sorted(out.glob(f"*/{RESULTS_FILE}")):
        try:
            sets[path.parent] = read_results(path)
        except InputError as error:
            warn(f"{error} The viewer leaves it out.")
    return dict(sorted(sets.items(), key=lambda item: _menu_order(item[1])))


def review_page(findings: Findings) -> bytes:
    """The viewer, with the review's decisions as its one game."""
    return _page(viewer_data([], findings), "")


def _page(data: dict[str, Any], books: str) -> bytes:
    is_app = "app" in data
    styles = (_SOURCES / f"styles/{name}.css" for name in _STYLES if is_app or name != "app")
    parts = {
        "styles": "\n".join(path.read_text("utf-8") for path in styles),
        "books": books,
        "connections": "'self'" if is_app else "'none'",
        # With no "<" in the data, no name can close the element that holds it.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "modules": _import_map(is_app),
    }
    template = (_SOURCES / "index.html").read_text("utf-8")
    template = template if is_app else _ONLY_APP.sub("", template)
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


def _import_map(is_app: bool) -> str:
    """A page opened from a disk may not import files, so it holds each module as an address."""
    folder = _SOURCES / "scripts"
    imports = {
        path.relative_to(folder).as_posix(): "data:text/javascript;base64,"
        + base64.b64encode(path.read_text("utf-8").encode()).decode()
        for path in sorted(folder.rglob("*.js"))
        if is_app or path.parent.name != "app"
    }
    return json.dumps({"imports": imports}, indent=0)


def viewer_data(sets: list[SetResults], review: Findings | None = None) -> dict[str, Any]:
    ranking = ranking_named(DEFAULT_RANKING)
    stack_cells = [*cells.STACKS.legend(), cells.ANY_STACK]
    return games(sets, review) | {
        "hands": HANDS,
        "sets": [results.name for results in sets],
        "counts": _counts(),
        "ranking": {"name": ranking.name, "order": ranking.best_first().tolist()},
        "callers": [*_callers(sets), *_pools(sets)],
        "blinds": [
            {"name": name, "text": wording.heads_up_line(blinds), **asdict(blinds)}
            for name, blinds in _blinds(sets).items()
        ],
        "stackEdges": cells.STACKS.edges,
        "stackBands": [{"text": c.text, "fill": c.fill, "ink": c.ink} for c in stack_cells],
        "fills": dict(zip(_SLOTS, action_fills(list(map(Action, _SLOTS.values()))), strict=True)),
        "notBestPlay": str(Caveat.NOT_THE_BEST_PLAY()),
    }


def _counts() -> dict[str, Any]:
    """By [hand, opponent's hand]: the ways to deal them, and the boards that the first wins."""
    counts = two_way_counts()
    arrays = {"deals": packed(counts.sum(axis=2) / BOARDS), "wins": packed(counts[..., 0])}
    return {"boards": BOARDS, "packed": arrays}


def _blinds(sets: list[SetResults]) -> dict[str, Blinds]:
    """For break-even. It has every game's ante, which the tabs share by name."""
    used = [table.blinds for results in sets for table in results.tables]
    used += [series.blinds for results in sets for series in (*results.series, *results.spots)]
    used += [solved.spot.table.blinds for results in sets for solved in results.rounds]
    named: dict[str, Blinds] = {}
    for blinds in (*USUAL_BLINDS, *(each.with_straddle(0) for each in used)):
        name = blinds.antes_text
        if named.get(name, blinds) != blinds:
            name += f", small blind {blinds.small_blind:.4g}"
        named[name] = blinds
    return named


def _callers(sets: list[SetResults]) -> list[dict[str, Any]]:
    """The sets' calling ranges, but for those that the slider gives."""
    callers = {}
    by_default = ranking_named(DEFAULT_RANKING).name
    for results in sets:
        for table in results.tables:
            on_slider = re.fullmatch(r"Top [\d.]+%", table.name) and table.ranking == by_default
            if table.action == "push" and not (table.perfect or table.pool) and not on_slider:
                name = f"{table.name} ({results.name})"
                weights = table.range_weights.tolist()
                callers[name] = {"name": name, "width": table.hands.describe(), "weights": weights}
    return list(callers.values())


def _pools(sets: list[SetResults]) -> list[dict[str, Any]]:
    """The bundled pool and the sets' own. Their ranges follow the stack, so their rows come too."""
    pools = [read_pool(name) for name in BUNDLED_POOLS]
    pools += [table.pool for results in sets for table in results.tables]
    found: dict[str, dict[str, Any]] = {}
    for pool in dict.fromkeys(filter(None, pools)):
        by_ante = {}
        for ante, blinds in _blinds(sets).items():
            [table] = pool_pushes("", pool, blinds)
            rows = np.transpose([table.stacks, table.combos.round(2), table.equity]).round(4)
            by_ante[ante] = {
                "weights": table.range_weights.round(2).tolist(),
                "rows": rows.tolist(),
            }
        name = pool.label + f" ({len(found) + 1})" * (pool.label in found)
        text = sentences(pool.description, *limits(table))
        found[name] = {"name": name, "pool": text, "most": table.most, "byAnte": by_ante}
    return list(found.values())
