"""Results as tables, and tables as CSV that spreadsheets leave unharmed."""

import re
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.pricing.bluffing import BluffGame
from pushfold.report.price_wording import seat_label
from pushfold.spot.betting import Line
from pushfold.spot.nodes import nodes_of
from pushfold.spot.positions import as_key, positions_at
from pushfold.spot.solution import Solution
from pushfold.study.sets.results import NashSeries, SimpleChart
from pushfold.study.sets.sheets.sheet import PlayRow
from pushfold.study.sets.stack_table import StackTable
from pushfold.study.sets.thresholds import last_printed, runs

_RAREST = 1e-3  # of a round's decisions
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet or pandas would take for a formula, number, date, time, flag or missing value.
_NOT_TEXT = re.compile(
    r"\s*[=+\-@#'].*|[\d\s.,:/%$€£()-]+(?:e[-+]?\d+|[ap]m)?"
    rf"|(?:\d+[ /-])?{_MONTH}[ /-]\d+|\d+[ /-]{_MONTH}"
    r"|true|false|n/?a|<na>|nan|null|(?-i:None)|inf(?:inity)?",
    re.IGNORECASE | re.DOTALL,
)


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Text that could be taken for something else gets a leading apostrophe."""
    frame = frame.copy()
    for column in frame.columns.drop("hand", errors="ignore"):
        if pd.api.types.is_float_dtype(frame[column]):
            frame[column] = frame[column].round(8) + 0.0  # adding 0.0 turns -0.0 into 0.0
        elif not pd.api.types.is_numeric_dtype(frame[column]):
            frame[column] = frame[column].map(
                {text: _as_text(text) for text in frame[column].unique()}
            )
    text = frame.to_csv(index=False, lineterminator="\r\n", float_format="%.10g")
    # Excel needs the byte-order mark to read UTF-8. Plain ASCII is better off without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.fullmatch(value) else value


def stack_frame(table: StackTable) -> pd.DataFrame:
    any_stack = np.isinf(table.stacks)
    if table.action == "push":
        chances = {
            "call_combos": table.combos,
            "call_probability": table.chance,
            "fold_probability": 1 - table.chance,
        }
    else:
        chances = {"push_combos": table.combos}
    return pd.DataFrame(
        {
            "hand": HANDS,
            **chances,
            "equity": table.equity,
            "break_even_bb": np.where(any_stack, np.nan, table.stacks),
            "any_stack": any_stack,
            **asdict(table.blinds),
            **({"name": table.name} if table.name else {}),
            "range": table.range_text,
            **(_seat_columns(table) if table.players > 2 else {}),
            **({"at_limit": table.stacks >= table.most} if table.pool else {}),
        }
    )


def _seat_columns(table: StackTable) -> dict[str, object]:
    return {
        "players": table.players,
        "seat": as_key(positions_at(table.players)[table.seat]),
        "overcall_range": table.overcall_text or "none",
        "overcall_probability": table.more_call,
        "gain_fixed_bb": table.fixed if table.is_linear else np.nan,
        "gain_per_bb": table.per_blind if table.is_linear else np.nan,
    }


def overview_frame(tables: Sequence[StackTable]) -> pd.DataFrame:
    """One row a hand and one column a chart. An empty cell is any stack."""

    def heading(table: StackTable) -> str:
        seat = f"{as_key(seat_label(table.players, table.seat))} " if table.players > 2 else ""
        return f"{seat}v {table.name}, {table.blinds.antes_text}"

    columns = {
        heading(table): np.where(np.isinf(table.stacks), np.nan, table.stacks.round(4))
        for table in tables
    }
    return pd.DataFrame({"hand": HANDS, **columns})


def threshold_frame(series: NashSeries, decision: int) -> pd.DataFrame:
    """One row for each stretch of depths at which a hand goes all-in at least half the time."""
    depths, rows = series.depths, []
    for hand, name in enumerate(HANDS):
        last = last_printed(depths, series.printed[:, decision, hand])
        chart = np.nan if last is None else depths[last]
        stretches = runs(series.frequencies[:, decision, hand] >= 0.5)
        for low, high in [(depths[a], depths[b]) for a, b in stretches] or [(np.nan, np.nan)]:
            rows.append((name, low, high, bool(high == depths[-1]), chart))
    frame = pd.DataFrame(rows, columns=["hand", "min_bb", "max_bb", "at_limit", "chart_bb"])
    return frame.assign(decision=series.decisions[decision].name, **asdict(series.blinds))


def simple_frame(series: NashSeries, simple: SimpleChart) -> pd.DataFrame:
    """The chart to learn: a row for each hand and decision."""
    names = [series.decisions[number].name for number in np.flatnonzero(simple.charted)]
    columns = {"hand": HANDS * len(names), "decision": np.repeat(names, len(HANDS))}
    frame = pd.DataFrame({**columns, "max_bb": simple.max_bb[simple.charted].ravel()})
    return frame.assign(**asdict(series.blinds))


def spot_frame(series: NashSeries) -> pd.DataFrame:
    """One table of a set: the columns of `nash --out`, and what tells it from the others."""
    solution = series.at(0)
    names = [decision.name for decision in solution.decisions]
    columns = {
        "decision": np.repeat(names, len(HANDS)),
        "hand": HANDS * len(names),
        "frequency": solution.frequencies.ravel(),
        "gain": solution.gains.ravel(),
        "stacks": " ".join(f"{stack:g}bb" for stack in series.spot().table.stacks),
    }
    return pd.DataFrame(columns).assign(**asdict(series.blinds))


def round_frame(solution: Solution, asked: Line | None = None) -> pd.DataFrame:
    """A row for each decision, action and hand. Rare decisions off that line are left out."""
    nodes = [
        node
        for node in nodes_of(solution)
        if node.reach >= _RAREST or node.decision.line == (asked or ())[: len(node.decision.line)]
    ]
    plays = [(node.name, play.action.kind.value, play.to) for node in nodes for play in node.plays]
    frame = pd.DataFrame(plays, columns=["decision", "action", "to"]).astype({"to": float})
    frame = frame.loc[frame.index.repeat(len(HANDS))].reset_index(drop=True)
    frame.insert(1, "hand", HANDS * len(plays))
    return frame.assign(
        frequency=np.vstack([node.strategy for node in nodes]).ravel(),
        gain=np.vstack([np.where(node.is_rough, np.nan, node.values) for node in nodes]).ravel(),
        held=np.ravel([node.held for node in nodes for _ in node.plays]),
    )


def plays_frame(rows: Sequence[PlayRow]) -> pd.DataFrame:
    """A sheet to play from."""
    named = [(name, low, high, HANDS[hand], play.value) for name, low, high, hand, play in rows]
    return pd.DataFrame(named, columns=["decision", "from_bb", "to_bb", "hand", "action"])


def sheet_frame(series: NashSeries, depth: int) -> pd.DataFrame:
    columns = {}
    for decision, action in enumerate(("push", "call")):
        columns[f"{action}_frequency"] = series.frequencies[depth, decision]
        columns[f"{action}_gain"] = series.gains[depth, decision]
    frame = pd.DataFrame({"hand": HANDS, **columns, "stack_bb": series.depths[depth]})
    return frame.assign(**asdict(series.blinds))


def width_frame(series: NashSeries) -> pd.DataFrame:
    held = list(map(series.held, range(len(series.decisions))))
    push, call = 100 * (series.frequencies * held @ HAND_CHANCE).T
    columns = {"push_percent": push.round(4), "call_percent": call.round(4)}
    frame = pd.DataFrame({"stack_bb": series.depths, **columns, "small_blind_ev": series.evs[:, 0]})
    return frame.assign(**asdict(series.blinds))


def bet_size_frame(bets: Sequence[float]) -> pd.DataFrame:
    games = [BluffGame(1, bet) for bet in bets]
    return pd.DataFrame(
        {
            "bet_in_pots": bets,
            "bluff_share": [game.bluff_share for game in games],
            "folds_needed": [game.folds_needed for game in games],
            "defence_frequency": [1 - game.fold_frequency for game in games],
            "equity_to_call": [game.balanced_share for game in games],
        }
    )
