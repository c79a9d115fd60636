"""Charts of calls and bluffs."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from pushfold.cards import Floats
from pushfold.pricing.bluffing import BluffGame
from pushfold.pricing.calling import Price
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.charts.chart import Chart, Priority
from pushfold.report.charts.csv_tables import bet_size_frame
from pushfold.report.drawing.canvas import CENTRE, Canvas, Plot
from pushfold.report.drawing.cells import LINE, gain_grid, shade
from pushfold.report.drawing.heatmap import draw_heading, draw_notes, draw_page
from pushfold.report.wording import amount

_BET_COLUMNS = {
    "Bluff share": "Of the hands that you bet, this share should be bluffs.",
    "Folds needed": "A bluff breaks even if the opponent folds this often.",
    "Defend": "Call this often, and a bluff against you gains nothing.",
    "Equity to call": "A call breaks even if it wins this often. It equals the bluff share.",
}


@dataclass(frozen=True)
class CallSpot:
    price: Price
    faced: str  # the bet or the push, in a sentence
    against: Range | None
    board: str

    @property
    def name(self) -> str:
        facing = f"v {self.against.text}" if self.against else ""
        price = f"{self.price.risk:g} to win {self.price.reward:g}"
        return " ".join(filter(None, (price, self.board, facing)))

    @property
    def notes(self) -> list[tuple[str, str]]:
        opponent = [("Opponent", wording.range_line(self.against))] if self.against else []
        return [("Spot", self.faced), *opponent]


def call_range_chart(spot: CallSpot, evs: Floats, calls: Range) -> Chart:
    price, board = spot.price, spot.board
    title = "What to call with" + (f" on {board}" if board else "")
    by_suit = " A hand's number is the average over its suits." if board else ""
    notes = [
        ("Call", wording.range_line(calls)),
        *spot.notes,
        ("Reading", f"Hands with a plus gain by calling.{by_suit}"),
    ]
    grid = gain_grid(evs, "Call less fold, in the unit of the pot", price.risk / 5)
    draw = partial(
        draw_page, title=title, subtitle=wording.price_line(price), grid=grid, notes=notes
    )
    return Chart(f"call {spot.name}", title, draw=draw)


def call_chart(spot: CallSpot, equity: float, hand: str | None) -> Chart:
    price, board = spot.price, spot.board
    verdict = "call" if price.ev(equity) > 0 else "fold"
    title = f"{hand or f'{equity:.1%} equity'}{f' on {board}' if board else ''}: {verdict}"

    def plot(axes: Axes) -> None:
        axes.axhline(0, color="black", lw=0.8)
        axes.plot((0, 100), (price.ev(0.0), price.ev(1.0)), color=LINE, lw=2)
        needed = price.required_equity
        axes.plot(
            100 * needed, 0, "o", mfc="white", mec="black", ms=9, label=f"Needed: {needed:.1%}"
        )
        axes.plot(100 * equity, price.ev(equity), "D", color="black", label=f"Held: {equity:.1%}")
        axes.set(xlabel="Equity, in percent", ylabel="Call less fold", xlim=(0, 100))
        axes.legend(frameon=False, loc="upper left")

    def draw(canvas: Canvas) -> None:
        top = draw_heading(canvas, title, wording.price_line(price))
        canvas.plots.append(Plot(62, top + 10, 460, 300, plot))
        notes = list(zip(("EV", "Or"), wording.ev_lines(price, equity), strict=True))
        draw_notes(canvas, [*notes, *spot.notes], top + 354)

    return Chart(f"call {hand or f'at {100 * equity:g}'} {spot.name}", title, draw=draw)


def bluff_chart(game: BluffGame, tried: float | None, value_combos: float | None) -> Chart:
    title = f"Bluffing {amount(game.bet)} into {amount(game.pot)}"
    name = f"bluff pot {game.pot:g} bet {game.bet:g}"
    # With no share of value hands given, everything is counted for each value bet.
    value = 1.0 if game.value is None else game.value
    lines = BluffGame(game.pot, game.bet, value)
    peak = game.folds_needed if game.value is None else game.bluffs
    most = max(2.5 * peak, 1.2 * (tried or 0), 0.01)
    most = most if game.value is None else min(most, max(1 - value, 1e-3))

    def plot(axes: Axes) -> None:
        bluffs = np.array([0, peak, most])
        for gain, style, width, colour, label in (
            (lines.gain, "-", 7, shade(0.45), "Defender picks the better"),
            (lines.gain_if_folded_to, "--", 1.5, "black", "Defender always folds"),
            (lines.gain_if_called, ":", 2, "black", "Defender always calls"),
        ):
            axes.plot(
                100 * bluffs, list(map(gain, bluffs)), style, lw=width, color=colour, label=label
            )
        label = f"Peak: {100 * peak:.3g} gains {amount(lines.gain(peak))}"
        axes.plot(100 * peak, lines.gain(peak), "o", color=LINE, ms=9, label=label, clip_on=False)
        if tried is not None:
            label = f"Yours: {100 * tried:.3g} gains {amount(lines.gain(tried))}"
            axes.plot(
                100 * tried, lines.gain(tried), "D", color="black", label=label, clip_on=False
            )
        per = "value bets" if game.value is None else "hands"
        axes.set(xlabel=f"Bluffs in every 100 {per}", ylabel="Bettor's gain", xlim=(0, 100 * most))
        axes.legend(frameon=False)

    def draw(canvas: Canvas) -> None:
        top = draw_heading(canvas, title, "What each bluffing frequency gains over checking down")
        canvas.plots.append(Plot(62, top + 10, 460, 320, plot))
        holds = (
            "either a sure winner or air"
            if game.value is None
            else f"a sure winner {value:.1%} of the time, and otherwise air"
        )
        combos = ""
        if value_combos is not None:
            added = amount(game.bluff_combos(value_combos))
            combos = f" To {amount(value_combos)} value combos, add {added} of air."
        notes = [
            ("Game", f"The bettor holds {holds}. The defender beats only air."),
            ("Peak", f"{game.bluff_share:.1%} of the bets are bluffs.{combos}"),
            ("Defence", f"At the peak the defender folds {game.fold_frequency:.1%} of the time."),
        ]
        draw_notes(canvas, notes, top + 374)

    name += "" if game.value is None else f" value {100 * value:g}"
    return Chart(name, title, draw=draw, question=(game, tried, value_combos))


def bet_size_chart(bets: Sequence[float]) -> Chart:
    title = "Bet sizes: bluffs and calls"

    def draw(canvas: Canvas) -> None:
        top = draw_heading(
            canvas, title, "For a last bet from a sure winner or air, against a bluff-catcher"
        )
        row, column = min(34.0, 500 / len(bets)), canvas.width / 5
        for place, heading in enumerate(("Bet", *_BET_COLUMNS)):
            canvas.text((place + 0.5) * column, top + 16, heading, 11, bold=True, align=CENTRE)
        top += 30
        canvas.rule(top)
        for number, (bet, *shares) in enumerate(bet_size_frame(bets).to_numpy().tolist()):
            canvas.box(0, top + 0.5, canvas.width, row, "none" if number % 2 else "#eaf3f6")
            texts = (_pots(bet), *(f"{share:.1%}" for share in shares))
            for place, text in enumerate(texts):
                canvas.text(
                    (place + 0.5) * column, top + row / 2, text, 13, bold=not place, align=CENTRE
                )
            top += row
        canvas.rule(top)
        labels = ("Bluffs", "Folds", "Defend", "Equity")
        notes = [
            ("Bet", "As a share of the pot before the bet."),
            *zip(labels, _BET_COLUMNS.values(), strict=True),
        ]
        draw_notes(canvas, notes, top + 12)

    frame = partial(bet_size_frame, bets)
    return Chart("bet sizes", title, "Bet sizes", draw, frame, priority=Priority.SHEET)


def _pots(bet: float) -> str:
    """
    >>> [_pots(bet) for bet in (0.333333333, 0.37, 1, 2.5)]
    ['1/3 pot', '0.37 pot', 'pot', '2.5x pot']
    """
    if bet >= 1:
        return "pot" if bet == 1 else f"{bet:.4g}x pot"
    simple = Fraction(bet).limit_denominator(5)
    return f"{simple if abs(simple - bet) < 1e-6 * bet else f'{bet:.3g}'} pot"
