"""Typical prizes, and a review's guess of the players left, each beside the real thing."""

import os

import numpy as np

import pushfold
from benchmarks.measuring import report
from pushfold.cards import Floats
from pushfold.spot.payoffs.payouts import read_payouts
from pushfold.spot.payoffs.summaries import Summary
from pushfold.spot.payoffs.typical import typical_prizes
from pushfold.study.histories.given import Given
from pushfold.study.histories.reading import Found, read_histories
from pushfold.study.histories.tournaments import DOUBT, tournaments_of

# By entrants: PokerStars' prizes, from the summaries in jejellyroll-fr/fpdb-3, to three digits.
_TABLES = {
    9: "487;291;194",
    49: "2300;1420;870;534;328;2x288",
    56: "2720;2040;1520;1140;848;634;473;354;319;4x287",
    104: "3050;2380;1850;1450;1130;878;685;2x559;2x457;2x373;304",
    236: "8920;6580;4860;3590;2650;1960;1550;2x1230;2x977;3x775;3x615;6x488;12x387",
    276: "15200;9660;6400;4420;3310;2480;1930;1440;938;9x662;9x386",
    959: "2x42500;25200;18000;12800;9140;6510;4640;3310;3x2360;3x1900;8x1610;8x1360;16x1150;24x977;"
    "32x827;32x700;40x593",
}
REAL = {entrants: read_payouts(text).prizes for entrants, text in _TABLES.items()}
_STACKS = (12, 7, 20, 15, 30, 10)


def _widths(prizes: tuple[float, ...], left: int) -> Floats:
    """Of each first all-in, and each call of one."""
    field = {"left": left, "average": 20} if left > len(_STACKS) else {}
    result = pushfold.solve_nash(_STACKS[:left], bb_ante=1, payouts=prizes, **field)  # type: ignore[arg-type]
    return np.array([each.percent for each in result.decisions if len(each.all_in) < 2])


def typical() -> None:
    for entrants, real in REAL.items():
        ours, bubble = typical_prizes(entrants), len(real) + 1
        shares = (
            f"{prizes[0] / sum(prizes):.0%} to first of {len(prizes)}" for prizes in (real, ours)
        )
        print(f"{entrants} entrants: really {next(shares)}, and typically {next(shares)}")
        true = _widths(real, bubble)
        for name, left in (("the real bubble", bubble), ("its own bubble", len(ours) + 1)):
            moved = abs(_widths(ours, left) - true)
            report(f"  at {name}, ranges move {moved.mean():.1f}, and most", moved.max(), unit="%")


def players_left() -> None:
    """When the hero goes out, as many are left as the place that the summary gives."""
    if not (folder := os.environ.get("PUSHFOLD_BENCHMARK_HANDS")):
        print("players_left needs real hands and summaries: set PUSHFOLD_BENCHMARK_HANDS.")
        return
    read = list(read_histories([folder]))
    hands = [each.hand for each in read if isinstance(each, Found)]
    ratios = []
    for each in set(tournaments_of(hands, (s for s in read if isinstance(s, Summary)), Given())):
        last, place = each.hands[-1], each.summary.own_place if each.summary else 0
        if each.all_chips and place > len(last.stacks):
            ratios.append(each.all_chips * len(last.stacks) / sum(last.stacks) / place)
    report(
        f"{len(ratios)} last hands: the guess over the truth, as a median",
        np.median(ratios),
        unit="",
    )
    report(
        f"  those within {DOUBT:g} times",
        100 * np.mean(abs(np.log(ratios)) < np.log(DOUBT)),
        unit="%",
    )


GROUPS = (typical, players_left)
