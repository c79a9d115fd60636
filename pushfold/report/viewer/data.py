"""Results in the form that the viewer's scripts read."""

import base64
import zlib
from dataclasses import asdict
from typing import Any

import numpy as np

from pushfold.cards import HANDS, Floats
from pushfold.equity.tables import BOARDS, two_way_counts
from pushfold.report import cells, wording
from pushfold.report.results import NashSeries, SetResults
from pushfold.report.storage import GAIN_STEPS
from pushfold.strategy.breakeven import PERFECT
from pushfold.strategy.nash.limits import DEEP_NOTE, DEEP_STACK, model_notes
from pushfold.strategy.ranking import DEFAULT_RANKING, ranking_named
from pushfold.strategy.table import Blinds

USUAL_BLINDS = (Blinds(), Blinds(ante=0.1), Blinds(ante=0.125), Blinds(bb_ante=1.0))


def viewer_data(sets: list[SetResults]) -> dict[str, Any]:
    counts, ranking = two_way_counts(), ranking_named(DEFAULT_RANKING)
    stack_cells = [*cells.STACKS.legend(), cells.ANY_STACK]
    tables = [table for results in sets for table in results.tables]
    callers = {
        (table.name, table.range_text): table.range_weights.tolist()
        for table in tables
        if table.action == "push"
        and table.range_text != PERFECT
        and not table.name.startswith("Top ")
    }
    return {
        "hands": HANDS,
        "sets": [results.name for results in sets],
        "series": [_series(results.name, series) for results in sets for series in results.series],
        "gainSteps": GAIN_STEPS,
        "boards": BOARDS,
        "wins": _packed(counts[..., 0], "<i4"),
        "deals": _packed(counts.sum(axis=2) / BOARDS, "<i4"),
        "ranking": {"name": ranking.name, "order": ranking.best_first().tolist()},
        "callers": [{"name": name, "weights": weights} for (name, _), weights in callers.items()],
        "blinds": [
            {"name": blinds.antes_text, "text": wording.heads_up_line(blinds), **asdict(blinds)}
            for blinds in dict.fromkeys([*USUAL_BLINDS, *(table.blinds for table in tables)])
        ],
        "stackEdges": cells.STACKS.edges,
        "stackBands": [{"text": c.text, "fill": c.fill, "ink": c.ink} for c in stack_cells],
        "deep": {"stack": DEEP_STACK, "note": DEEP_NOTE},
        "notBestPlay": wording.NOT_THE_BEST_PLAY,
    }


def _series(set_name: str, series: NashSeries) -> dict[str, Any]:
    steps = np.rint(series.gains * GAIN_STEPS)
    return {
        "game": f"{set_name}: {', '.join(filter(None, (series.name, series.game_text)))}",
        "ante": series.blinds.antes_text,
        "blinds": series.blinds.describe(),
        "unit": series.unit,
        "notes": model_notes(series.players, 0, bool(series.payouts)),
        "decisions": series.decisions,
        "depths": series.depths.tolist(),
        # Each is [depth, decision] or [depth, decision, hand]. Gains are changes from the last depth.
        "decided": _packed(series.decided.astype(float), "<i4"),
        "frequencies": _packed(series.frequencies, "<f4"),
        "gains": _packed(np.diff(steps, axis=0, prepend=0), "<i4"),
    }


def _packed(values: Floats, kind: str) -> str:
    """Four-byte numbers, deflated, in base 64. All first bytes come first, and so on: they shrink."""
    planes = np.ascontiguousarray(values, kind).view(np.uint8).reshape(-1, 4).T
    return base64.b64encode(zlib.compress(planes.tobytes())).decode()
