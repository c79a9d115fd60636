"""The deepest stack at which all-in is the best play, beside that at which it beats folding."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd

from pushfold.cards import HANDS
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.deepest import NEVER, threshold_grid
from pushfold.report.charts.frames import blind_columns
from pushfold.report.charts.round_pages import FINE_SWEEP
from pushfold.report.charts.round_panels import table_notes
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import PAPER, STACKS, Cell, Grid, sweep_legend
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import Panel, draw_panels, draw_small_heading
from pushfold.spot.lines import action_word
from pushfold.study.sets.results import NashSeries
from pushfold.study.sets.round_games import RoundGame

TITLE = "Deepest stack at which all-in is the best play"
_WORTH_MARKING = 0.05  # bb that all-in loses, at a stack under the hand's number
_STAR = f"A * means that at some shorter stack, another play earns {_WORTH_MARKING:g} bb more."


def best_all_in_charts(game: RoundGame, series: NashSeries | None) -> list[Chart]:
    """For a fine sweep heads-up. `series` is the same game played all-in or fold."""
    setting = game.setting
    if setting.players > 2 or len(game.rounds) < FINE_SWEEP or game.is_orbit or not game.is_plain:
        return []
    draw, frame = partial(_draw, game), partial(best_all_in_frame, game)
    chart = Chart(
        f"all-in best play {setting.label}", TITLE, draw=draw, frame=frame, priority=Priority.MAIN
    )
    if not series:
        return [chart]
    title = "All-in beats folding, and all-in is the best play"
    return [page(title, partial(_draw_both, title, game, series), Priority.MAIN), chart]


def best_all_in_frame(game: RoundGame) -> pd.DataFrame:
    """For the first to act. All-in is the best play where the solution makes it most."""
    depths = np.array([solved.place.depth for solved in game.rounds])
    usual, costs = [], []
    for solved in game.rounds:
        actions, values = solved.decisions[0].actions, solved.values[0] / solved.blind_worth[0]
        words = [action_word(solved.betting(0), action) for action in actions]
        usual.append(np.array(["all-in", *words[1:]])[solved.strategy[0].argmax(axis=0)])
        costs.append(values[: len(actions)].max(axis=0) - values[0])
    deepest = (depths[:, None] * (np.array(usual) == "all-in")).max(axis=0)
    deeper = np.searchsorted(depths, deepest, side="right")
    columns = {
        "hand": HANDS,
        "max_bb": deepest,
        "at_limit": deepest == depths[-1],
        "then": [usual[n][hand] if n < len(depths) else "" for hand, n in enumerate(deeper)],
        "most_lost_bb": (np.array(costs) * (depths[:, None] <= deepest)).max(axis=0).round(3),
    }
    return pd.DataFrame(columns | blind_columns(game.setting.blinds))


def _grid(game: RoundGame) -> Grid:
    depths = [solved.place.depth for solved in game.rounds]
    bands, beyond = sweep_legend(depths[:-1], depths[-1], whole=not any(d % 1 for d in depths))
    cells = []
    for _, deepest, at_limit, then, lost, *_ in best_all_in_frame(game).to_numpy().tolist():
        text = f"{deepest:g}{'+' * at_limit}{'*' * (lost >= _WORTH_MARKING)}" if deepest else NEVER
        fill = beyond if at_limit else STACKS.fill(deepest) if deepest else PAPER
        cells.append(Cell(text, fill, at_limit, then or " "))
    legend = [*bands, Cell(f"{depths[-1]:g}+", beyond, framed=True)]
    return Grid(cells, legend, _legend_title(depths))


def _legend_title(depths: Sequence[float]) -> str:
    title = f"Deepest stack, in bb, of those solved from {depths[0]:g} to {depths[-1]:g}"
    gaps = {depth: deeper - depth for depth, deeper in pairwise(depths) if deeper - depth > 1}
    if not gaps:
        return title
    return f"{title}. Past {min(gaps):g}, they are up to {max(gaps.values()):g} bb apart"


def _draw(game: RoundGame, canvas: Canvas) -> None:
    reading = (
        "You are the small blind. With more than the hand's number, the play under it does better. "
        f"The best hands move in least, since they earn more by a limp or a small raise. {_STAR}"
    )
    notes = [("Reading", reading), *table_notes(game.rounds)]
    draw_page(canvas, TITLE, f"The whole round · {game.setting.label}", _grid(game), notes)


def _draw_both(title: str, game: RoundGame, series: NashSeries, canvas: Canvas) -> None:
    beats_folding, best = threshold_grid(series, 0), _grid(game)
    panels = [
        Panel(
            "Deepest stack at which all-in beats folding",
            beats_folding.cells,
            "if nobody may limp or raise",
        ),
        Panel(TITLE, best.cells, "if limps and raises are allowed"),
    ]
    reading = (
        "You are the small blind, against an opponent who plays well. Between a hand's two "
        "numbers, all-in makes money, but a limp or a raise makes more. A * has exceptions."
    )
    top = draw_small_heading(canvas, title, f"In big blinds · {game.setting.label}")
    notes = [("Reading", reading), *table_notes(game.rounds)]
    draw_panels(canvas, top, panels, beats_folding.legend, notes)
