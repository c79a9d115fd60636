"""The games on the viewer's menus: those of the sets, and a review's decisions as one more.

Each *entry* is a game's variant with one ante, and has the numbers of its tables.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pushfold.cards import HAND_CHANCE
from pushfold.notes import Caveat
from pushfold.report.prize_wording import stakes_label
from pushfold.spot.betting import Line
from pushfold.spot.nodes import nodes_of
from pushfold.spot.positions import as_key, seat_in_words
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.histories.reviewing import Findings
from pushfold.study.sets.former_seats import former_positions
from pushfold.study.sets.games import RoundGame, differences, games_of, round_games
from pushfold.study.sets.results import NashSeries, SetResults, SetRound
from pushfold.viewer.tables import Shared, line_code, round_table, sweep_table

Entry = dict[str, Any]

REVIEW, MOST_SPOTS, SOLVED = "Your hands", 150, "Your spots"
# Today's names for a bundled set's variants, and those that a release's addresses have.
_RENAMED = {
    "1 starting bounty": "Bounty 10",
    "2 starting bounties": "Bounty 20",
    "4 starting bounties": "Bounty 40",
    "8 starting bounties": "Bounty 80",
}


def games(sets: Sequence[SetResults], review: Findings | None) -> dict[str, Any]:
    shared = Shared()
    entries = list(_reviewed(review, shared)) if review else []
    for results in sets:
        sweeps = _sweeps(results, shared, len(entries))
        entries += sweeps.values()
        for game, entry in _rounds(results, shared):
            if twin := game.series_in(results):
                sweeps[twin].setdefault("bestPlay", len(entries))
            entries.append(entry)
    return {"series": entries} | shared.lists()


def spot_game(solution: Solution, line: Line, name: str) -> Entry:
    """One decision that the app has solved. It brings the lists that its numbers refer to."""
    shared, solution = Shared(), solution.along(line)
    table = round_table(shared, solution, (*solution.habits, *solution.notes))
    entry = _entry(shared, (SOLVED, "as entered", name), solution.spot, [table])
    return entry | {"start": line_code(nodes_of(solution)[-1]), "lists": shared.lists()}


def _entry(
    shared: Shared,
    place: tuple[str, str, str],
    spot: Spot,
    tables: Sequence[int],
    depths: Sequence[float] | None = None,
) -> Entry:
    """`place` is its game, ante and variant. With no `depths`, it is the one table."""
    positions = spot.table.positions
    seats = {
        "positions": positions,
        "keys": list(map(as_key, positions)),
        "formerKeys": former_positions(positions),
        "seatsInWords": [seat_in_words(positions, seat) for seat in range(len(positions))],
    }
    return dict(zip(("game", "ante", "variant"), place, strict=True)) | {
        "seats": shared.number("seats", seats),
        "tables": tables,
        "depths": depths or [min(spot.table.stacks)],
        "stacks": None if depths else spot.table.stacks,
        "stakes": stakes_label(spot.payoffs),
        "isRound": True,
        "start": "",
        "learned": [],
        "twins": [],
    }


def _sweeps(results: SetResults, shared: Shared, first: int) -> dict[NashSeries, Entry]:
    """All-in or fold. `first` is the number that the first of them will have in the page's list."""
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
        series, setting = variant.series, variant.series.setting
        twins = {
            "in chips": results.in_chips(series),
            "at equilibrium": results.equilibrium(series),
        }
        place, tables = (game, variant.ante, variant.name), [sweep_table(shared, series)]
        entry = _entry(
            shared, place, series.spot(), tables, None if setting.stacks else setting.depths
        )
        stakes, opening = (
            ", ".join(filter(None, (entry["stakes"], setting.opponents.label))),
            setting.opening,
        )
        entries[series] = entry | {
            "isRound": False,
            "formerVariant": renamed.get(variant.name, variant.former_name),
            "others": setting.others,
            "sweptSeats": setting.others and list(map(setting.swept_seat, series.decisions)),
            "opening": opening and {"seat": opening.seat, "share": HAND_CHANCE @ opening.weights},
            "stakes": setting.variant or stakes,
            "outdated": str(Caveat.OUTDATED()) * series.outdated,
            "learned": np.flatnonzero(series.simple.charted).tolist() if series.simple else [],
            "twins": [
                {"label": label, "series": numbers[twin]}
                for label, twin in twins.items()
                if twin
                and (twin.decisions, twin.setting.depths) == (series.decisions, setting.depths)
            ],
        }
    return entries


def _rounds(results: SetResults, shared: Shared) -> Iterator[tuple[RoundGame, Entry]]:
    """An entry for each sweep of equal stacks, and for each table of unequal ones."""
    found = round_games(results)
    names: dict[str, str] = {}
    seen: set[tuple[str, str, str]] = set()
    for game, traits in zip(found, _game_names(found), strict=True):
        setting, ante = game.setting, game.setting.blinds.antes_text
        kind = "all-in or fold" if game.rounds[0].all_in_or_fold else "best play"
        name = ", ".join(filter(None, (results.name, traits, kind)))
        is_sweep = not (game.is_orbit or setting.stacks)
        parts = [game.rounds] if is_sweep else [(solved,) for solved in game.rounds]
        variants = [_variant(part[0], is_sweep) for part in parts]
        if name not in names or any((names[name], ante, each) in seen for each in variants):
            names[name] = shared.game(name)
        for (first, *rest), variant in zip(parts, variants, strict=True):
            seen.add(place := (names[name], ante, variant))
            tables = [
                round_table(shared, each, (*each.habits, *each.notes), setting.starting_bounty)
                for each in (first, *rest)
            ]
            depths = [each.place.depth for each in (first, *rest)] if is_sweep else None
            start = line_code(nodes_of(first)[first.numbers[first.start]])
            yield game, _entry(shared, place, first.spot, tables, depths) | {"start": start}


def _game_names(found: Sequence[RoundGame]) -> list[str]:
    """What tells each from the set's others: its name, or else its table."""

    def traits(game: RoundGame) -> tuple[str, ...]:
        setting = game.setting
        payoffs = "" if setting.variant else stakes_label(setting.payoffs) or "chips"
        return (
            setting.seats_text,
            payoffs,
            "unequal stacks" * (game.is_orbit or bool(setting.stacks)),
        )

    unnamed = iter(differences(traits(game) for game in found if not game.setting.name))
    is_one = len({game.setting.name for game in found}) == 1
    return [
        game.setting.name * (not is_one) if game.setting.name else next(unnamed) for game in found
    ]


def _variant(solved: SetRound, is_sweep: bool) -> str:
    setting = solved.place.setting
    stacks = "" if is_sweep else replace(setting, stacks=solved.spot.table.stacks).stacks_text
    return ", ".join(filter(None, (setting.variant, setting.opening_text, stacks)))


def _reviewed(findings: Findings, shared: Shared) -> Iterator[Entry]:
    """The mistakes first, and then the decisions that were closest."""
    for verdict in (*findings.mistakes, *findings.closest)[:MOST_SPOTS]:
        node, limits = verdict.node, (*verdict.assumptions, *findings.notes)
        margin = verdict.margin * verdict.unit / node.worth
        table = round_table(shared, node.solution, limits, margin=margin)
        # The drill's record knows a spot by its name, so that must not depend on the other hands.
        name = f"{verdict.hand_name}, {verdict.title}, hand {verdict.case.situation.hand.id}"
        own = {
            "number": node.number,
            "hand": verdict.case.hand_number,
            "played": [*verdict.gains].index(verdict.played),
            "isMistake": bool(verdict.is_mistake),
        }
        yield _entry(shared, (REVIEW, "as played", name), node.spot, [table]) | {"own": own}
