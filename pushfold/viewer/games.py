"""The sets' equilibrium charts, in the form that the viewer's scripts read."""

from collections.abc import Hashable, Iterator
from typing import Any, TypeVar

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.limits import error_worth, gain_error
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.charts.assumptions import limit_sentences
from pushfold.spot.decisions import Decision
from pushfold.spot.positions import as_key, seat_in_words
from pushfold.spot.spot import Opening
from pushfold.study.sets.former_seats import former_positions
from pushfold.study.sets.games import Variant, games_of
from pushfold.study.sets.results import NashSeries, SetResults
from pushfold.study.sets.setting import Setting
from pushfold.viewer.packing import packed

Key = TypeVar("Key", bound=Hashable)

GAIN_STEPS = 100  # to a big blind. Gains are most of the page, and finer steps are model error.
_FINE = 10**7


def games_data(sets: list[SetResults]) -> dict[str, Any]:
    """Many series share their decisions and their notes, so they give those by number."""
    variants = list(_variants(sets))
    numbers = {id(variant.series): number for number, (*_, variant) in enumerate(variants)}
    trees: dict[tuple[Decision, ...], int] = {}
    notes: dict[str, int] = {}
    entries = []
    for results, game, variant in variants:
        series = variant.series
        twins = {
            "in chips": results.in_chips(series),
            "at equilibrium": results.equilibrium(series),
        }
        shared = {
            "game": game,
            "ante": variant.ante,
            "variant": variant.name,
            "formerVariant": variant.former_name,
            "tree": _number_in(trees, series.decisions),
            "notes": [_number_in(notes, _notes(series, n)) for n in range(len(series.depths))],
            "twins": [
                {"label": label, "series": numbers[id(twin)]}
                for label, twin in twins.items()
                if twin and (twin.decisions, twin.setting.depths) == _layout(series)
            ],
        }
        entries.append(shared | _series(series))
    return {"series": entries, "trees": list(map(_tree, trees)), "notes": list(notes)}


def _variants(sets: list[SetResults]) -> Iterator[tuple[SetResults, str, Variant]]:
    """Each with its game's name, which is numbered if a set in another folder has taken it."""
    taken: set[str] = set()
    for results in sets:
        for game in games_of(results):
            name, repeat = game.name, 1
            while name in taken:
                name = f"{game.name} ({(repeat := repeat + 1)})"
            taken.add(name)
            yield from ((results, name, variant) for variant in game.variants)


def _layout(series: NashSeries) -> tuple[tuple[Decision, ...], tuple[float, ...]]:
    return series.decisions, series.setting.depths


def _number_in(numbers: dict[Key, int], key: Key) -> int:
    return numbers.setdefault(key, len(numbers))


def _tree(decisions: tuple[Decision, ...]) -> dict[str, Any]:
    positions = decisions[0].positions
    return {
        "positions": positions,
        "keys": list(map(as_key, positions)),
        "formerKeys": former_positions(positions),
        "seatsInWords": [seat_in_words(positions, seat) for seat in range(len(positions))],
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
    stakes = (setting.payoffs.label, setting.pool.label)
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
    return " ".join(filter(None, (*parts, setting.payoffs.description, setting.pool.description)))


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


def _arrays(series: NashSeries) -> dict[str, Any]:
    """By [depth, decision] or [depth, decision, hand], but for `limits` and `learningRisks`."""
    # In a satellite a big blind can be worth next to nothing, and gains in it would overflow.
    worth = series.big_blind_worth.clip(min=1e-3)
    arrays = {
        "decided": packed(series.decided),
        "reach": packed(series.reach, _FINE),
        "errors": packed(_errors(series, worth), 1000),
        "bigBlindWorth": packed(worth, _FINE),
        "frequencies": packed(series.frequencies, 100, differenced=(0,)),
        "gains": packed(series.gains / worth[..., None], GAIN_STEPS, differenced=(0, 1, 2)),
    }
    if simple := series.simple:
        arrays["limits"] = packed(simple.max_bb)
        arrays["learnedFrequencies"] = packed(simple.all_in(series.depths), differenced=(0,))
        arrays["learningCosts"] = packed(simple.to_equilibrium, _FINE)
        arrays["learningRisks"] = packed(simple.to_best_response, _FINE)
    if series.adjusting_wins.size:
        arrays["adjustingWins"] = packed(series.adjusting_wins, _FINE)
        arrays["adjustingRisks"] = packed(series.adjusting_risks, _FINE)
    return arrays
