"""The sets' equilibrium charts, in the form that the viewer's scripts read."""

from functools import cache
from typing import Any

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.limits import error_worth, gain_error
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.charts.assumptions import limit_sentences
from pushfold.report.charts.stakes import heads, stakes_label, stakes_sentences
from pushfold.spot.decisions import Decision
from pushfold.spot.spot import Opening
from pushfold.study.sets.former_seats import former_positions
from pushfold.study.sets.games import games_of
from pushfold.study.sets.results import NashSeries, SetResults
from pushfold.study.sets.setting import Setting
from pushfold.viewer.packing import packed
from pushfold.viewer.round_tables import knockout_worths
from pushfold.viewer.shared import Shared, seat_names

GAIN_STEPS = 100  # to a big blind. Gains are most of the page, and finer steps are model error.
_FINE = 10**7
_ROUGH, _ROUGH_STEP = 0.25, 0.05  # bb: gains with so large an error need no finer step
# Today's names for a bundled set's variants, and those that a release's addresses have.
_RENAMED = {
    "1 starting bounty": "Bounty 10",
    "2 starting bounties": "Bounty 20",
    "4 starting bounties": "Bounty 40",
    "8 starting bounties": "Bounty 80",
}


def set_series(results: SetResults, shared: Shared, first: int) -> dict[NashSeries, dict[str, Any]]:
    """`first` is the number that the first of them will have in the page's list."""
    variants = [
        (name, variant)
        for game in games_of(results)
        for name in [shared.game(game.name)]
        for variant in game.variants
    ]
    numbers = {variant.series: first + n for n, (_, variant) in enumerate(variants)}
    renamed = _RENAMED if results.source == "the bundled set bounty" else {}
    entries = {}
    for game, variant in variants:
        series = variant.series
        twins = {
            "in chips": results.in_chips(series),
            "at equilibrium": results.equilibrium(series),
        }
        entries[series] = _series(series) | {
            "game": game,
            "ante": variant.ante,
            "variant": variant.name,
            "formerVariant": renamed.get(variant.name, variant.former_name),
            "tree": shared.number("trees", _tree(series.decisions)),
            "notes": [shared.number("notes", _notes(series, n)) for n in range(len(series.depths))],
            "twins": [
                {"label": label, "series": numbers[twin]}
                for label, twin in twins.items()
                if twin and _layout(twin) == _layout(series)
            ],
        }
    return entries


def _layout(series: NashSeries) -> tuple[tuple[Decision, ...], tuple[float, ...]]:
    return series.decisions, series.setting.depths


def _tree(decisions: tuple[Decision, ...]) -> dict[str, Any]:
    positions = decisions[0].positions
    return seat_names(positions) | {
        "formerKeys": former_positions(positions),
        "decisions": [
            {
                "seat": decision.seat,
                "allIn": decision.all_in,
                "facing": decision.name.partition(":")[2] or "nobody",
                "title": decision.title,
                "kind": decision.kind,
                "actions": decision.action_words,
                "choices": decision.choices,
            }
            for decision in decisions
        ],
    }


def _series(series: NashSeries) -> dict[str, Any]:
    setting = series.setting
    stakes = (stakes_label(setting.payoffs), setting.pool.label)
    swept = [setting.swept_seat(decision) for decision in series.decisions]
    return {
        "depths": setting.depths,
        "stacks": setting.stacks,
        "others": setting.others,
        "sweptSeats": None if setting.others is None else swept,
        "opening": setting.opening and _opening(setting.opening),
        "stakes": setting.variant or ", ".join(filter(None, stakes)),
        "assumptions": _assumptions(setting),
        "outdated": wording.OUTDATED if series.outdated else "",
        "unit": series.unit,
        "heads": heads(setting.payoffs, setting.starting_bounty),
        "locked": np.flatnonzero(series.locked).tolist(),
        "learned": np.flatnonzero(series.simple.charted).tolist() if series.simple else [],
        "packed": _arrays(series),
    }


def _opening(opening: Opening) -> dict[str, Any]:
    return {
        "seat": opening.seat,
        "weights": opening.weights,
        "did": "limped" if opening.is_limp else f"raised to {opening.bet:g} bb",
        "short": "limps" if opening.is_limp else f"raises to {opening.bet:g}",
    }


def _assumptions(setting: Setting) -> str:
    blinds = wording.blinds_line(setting.blinds, setting.has_small_blind)
    parts = [blinds, "Stacks are counted before posting."]
    if opening := setting.opening:
        hands = wording.hands_text(Range.of_hands(np.array(opening.weights)))
        parts.append(f"{setting.opening_text}: {hands}.")
    stakes = stakes_sentences(setting.payoffs, setting.positions, setting.starting_bounty)
    return " ".join(filter(None, (*parts, stakes, setting.pool.description)))


def _notes(series: NashSeries, depth: int) -> str:
    """But for the error, which the page gives for each decision."""
    return limit_sentences([series.spot(depth)])


def _errors(series: NashSeries, worth: Floats) -> Floats:
    """[depth, decision] in big blinds. Rare decisions are rougher, and so are outdated series."""
    spots, seats = map(series.spot, range(len(series.depths))), [d.seat for d in series.decisions]
    errors = np.empty(worth.shape)
    for depth, spot in enumerate(spots):
        reached = zip(series.decisions, series.reach[depth].tolist(), strict=True)
        errors[depth] = [gain_error(spot, *each) for each in reached]
        if errors[depth].any():
            stands_for = error_worth(spot)[seats] / spot.payoffs.point(spot.stacks)
            errors[depth] *= np.maximum(stands_for / worth[depth], 1)
    return np.asarray(np.maximum(errors, series.real_game_error[:, None]))


def _knockouts(series: NashSeries) -> Floats:
    """[depth, decision, seat] what putting that seat out is worth to the one that decides."""
    worths = cache(knockout_worths)
    return np.array(
        [
            [worths(series.spot(depth, n))[d.seat] for n, d in enumerate(series.decisions)]
            for depth in range(len(series.depths))
        ]
    )


def _arrays(series: NashSeries) -> dict[str, Any]:
    """By [depth, decision] or [depth, decision, hand], but for `limits` and `learningRisks`."""
    # In a satellite a big blind can be worth next to nothing, and gains in it would overflow.
    worth = series.big_blind_worth.clip(min=1e-3)
    errors = _errors(series, worth)
    steps = np.where(errors >= _ROUGH, _ROUGH_STEP, 1 / GAIN_STEPS)
    # So a large gain keeps its first digits, and a small one its hundredths.
    gains = np.arcsinh(series.gains / worth[..., None]) / steps[..., None]
    arrays = {
        "decided": packed(series.decided),
        "reach": packed(series.reach, _FINE),
        "errors": packed(errors, 1000),
        "bigBlindWorth": packed(worth, _FINE),
        "frequencies": packed(series.frequencies, 100, differenced=(0,)),
        "steps": packed(steps, GAIN_STEPS),
        "gains": packed(gains, differenced=(0, 1, 2)),
    }
    if heads(series.setting.payoffs, None):
        arrays["knockouts"] = packed(_knockouts(series), 10)
    if simple := series.simple:
        arrays["limits"] = packed(simple.max_bb)
        arrays["learnedFrequencies"] = packed(simple.all_in(series.depths), differenced=(0,))
        arrays["learningCosts"] = packed(simple.to_equilibrium, _FINE)
        arrays["learningRisks"] = packed(simple.to_best_response, _FINE)
    if series.adjusting_wins.size:
        arrays["adjustingWins"] = packed(series.adjusting_wins, _FINE)
        arrays["adjustingRisks"] = packed(series.adjusting_risks, _FINE)
    return arrays
