"""All that the viewer's scripts read. `games.py` and `rounds.py` give the charts."""

import re
from dataclasses import asdict
from typing import Any

from pushfold.cards import HANDS
from pushfold.equity.tables import BOARDS, two_way_counts
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named
from pushfold.report import wording
from pushfold.report.drawing import cells
from pushfold.report.drawing.action_cells import action_fills
from pushfold.spot.betting import Action, ActionKind
from pushfold.spot.blinds import Blinds
from pushfold.study.histories.reviewing import Findings
from pushfold.study.sets.results import SetResults
from pushfold.viewer.games import set_series
from pushfold.viewer.packing import packed
from pushfold.viewer.reviewed import review_entries
from pushfold.viewer.rounds import set_rounds
from pushfold.viewer.shared import Shared

USUAL_BLINDS = (Blinds(), Blinds(ante=0.1), Blinds(ante=0.125), Blinds(bb_ante=1.0))
_SLOTS = {
    "call": ActionKind.CALL,
    "raise": ActionKind.RAISE,
    "raise2": ActionKind.RAISE,
    "raise3": ActionKind.RAISE,
    "all-in": ActionKind.ALL_IN,
}


def viewer_data(sets: list[SetResults], review: Findings | None = None) -> dict[str, Any]:
    ranking = ranking_named(DEFAULT_RANKING)
    stack_cells = [*cells.STACKS.legend(), cells.ANY_STACK]
    return _games(sets, review) | {
        "hands": HANDS,
        "sets": [results.name for results in sets],
        "counts": _counts(),
        "ranking": {"name": ranking.name, "order": ranking.best_first().tolist()},
        "callers": _callers(sets),
        "blinds": _blinds(sets),
        "stackEdges": cells.STACKS.edges,
        "stackBands": [{"text": c.text, "fill": c.fill, "ink": c.ink} for c in stack_cells],
        "fills": dict(zip(_SLOTS, action_fills(list(map(Action, _SLOTS.values()))), strict=True)),
        "notBestPlay": wording.NOT_THE_BEST_PLAY,
    }


def _games(sets: list[SetResults], review: Findings | None) -> dict[str, Any]:
    shared = Shared()
    entries = review_entries(review, shared) if review else []
    for results in sets:
        all_in = set_series(results, shared, len(entries))
        entries += all_in.values()
        for game, entry in set_rounds(results, shared):
            if twin := game.series_in(results):
                all_in[twin].setdefault("bestPlay", len(entries))
            entries.append(entry)
    return {"series": entries} | shared.lists()


def _counts() -> dict[str, Any]:
    """By [hand, opponent's hand]: the ways to deal them, and the boards that the first wins."""
    counts = two_way_counts()
    arrays = {"deals": packed(counts.sum(axis=2) / BOARDS), "wins": packed(counts[..., 0])}
    return {"boards": BOARDS, "packed": arrays}


def _blinds(sets: list[SetResults]) -> list[dict[str, Any]]:
    """For break-even. It has every game's ante, which the tabs share by name."""
    used = [table.blinds for results in sets for table in results.tables]
    used += [series.blinds for results in sets for series in (*results.series, *results.spots)]
    used += [solved.spot.table.blinds for results in sets for solved in results.rounds]
    named: dict[str, Blinds] = {}
    for blinds in (*USUAL_BLINDS, *used):
        name = blinds.antes_text
        if named.get(name, blinds) != blinds:
            name += f", small blind {blinds.small_blind:.4g}"
        named[name] = blinds
    return [
        {"name": name, "text": wording.heads_up_line(blinds), **asdict(blinds)}
        for name, blinds in named.items()
    ]


def _callers(sets: list[SetResults]) -> list[dict[str, Any]]:
    """The sets' calling ranges, but for those that the slider gives."""
    callers = {}
    by_default = ranking_named(DEFAULT_RANKING).name
    for results in sets:
        for table in results.tables:
            on_slider = re.fullmatch(r"Top [\d.]+%", table.name) and table.ranking == by_default
            if table.action == "push" and not table.perfect and not on_slider:
                name = f"{table.name} ({results.name})"
                weights = table.range_weights.tolist()
                callers[name] = {"name": name, "width": table.hands.describe(), "weights": weights}
    return list(callers.values())
