"""A set's whole rounds as games on the viewer's menus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pushfold.preflop.limits import round_notes
from pushfold.report.charts.stakes import stakes_label
from pushfold.spot.spot import Spot
from pushfold.study.sets.games import differences
from pushfold.study.sets.results import SetResults, SetRound
from pushfold.study.sets.round_games import RoundGame, round_games
from pushfold.viewer.round_tables import line_code, table_number
from pushfold.viewer.shared import Shared, seat_names

Entry = dict[str, Any]


def set_rounds(results: SetResults, shared: Shared) -> Iterator[tuple[RoundGame, Entry]]:
    """An entry for each sweep of equal stacks, and for each table of unequal ones."""
    games = round_games(results)
    names: dict[str, str] = {}
    seen: set[tuple[str, str, str]] = set()
    for game, traits in zip(games, _game_names(games), strict=True):
        setting, ante = game.setting, game.setting.blinds.antes_text
        kind = "all-in or fold" if game.rounds[0].all_in_or_fold else "best play"
        name = ", ".join(filter(None, (results.name, traits, kind)))
        is_sweep = not (game.is_orbit or setting.stacks)
        parts = [game.rounds] if is_sweep else [(solved,) for solved in game.rounds]
        variants = [_variant(part[0], is_sweep) for part in parts]
        if name not in names or any((names[name], ante, each) in seen for each in variants):
            names[name] = shared.game(name)
        for part, variant in zip(parts, variants, strict=True):
            seen.add((names[name], ante, variant))
            tables = [_table_number(shared, solved) for solved in part]
            depths = [solved.place.depth for solved in part] if is_sweep else None
            own = entry(shared, (names[name], ante, variant), part[0].spot, tables, depths)
            start = line_code(part[0].states(part[0].start))
            yield game, own | {"start": start}


def entry(
    shared: Shared,
    place: tuple[str, str, str],
    spot: Spot,
    tables: Sequence[int],
    depths: Sequence[float] | None = None,
) -> Entry:
    """`place` is its game, ante and variant. With no `depths`, it is the one table."""
    names = seat_names(spot.table.positions)
    return dict(zip(("game", "ante", "variant"), place, strict=True)) | {
        "tree": shared.number("trees", names | {"formerKeys": names["keys"]}),
        "tables": tables,
        "depths": depths or [min(spot.table.stacks)],
        "stacks": None if depths else spot.table.stacks,
        "stakes": stakes_label(spot.payoffs),
        "start": "",
        "learned": [],
    }


def _table_number(shared: Shared, solved: SetRound) -> int:
    limits = (*solved.habits, *round_notes(solved.spot, solved.all_in_or_fold))
    return table_number(shared, solved, limits, solved.place.setting.starting_bounty)


def _game_names(games: Sequence[RoundGame]) -> list[str]:
    """What tells each from the set's others: its name, or else its table."""

    def traits(game: RoundGame) -> tuple[str, ...]:
        setting = game.setting
        payoffs = "" if setting.variant else stakes_label(setting.payoffs) or "chips"
        return (
            setting.seats_text,
            payoffs,
            "unequal stacks" * (game.is_orbit or bool(setting.stacks)),
        )

    unnamed = iter(differences(traits(game) for game in games if not game.setting.name))
    is_one = len({game.setting.name for game in games}) == 1
    return [
        game.setting.name * (not is_one) if game.setting.name else next(unnamed) for game in games
    ]


def _variant(solved: SetRound, is_sweep: bool) -> str:
    setting = solved.place.setting
    stacks = "" if is_sweep else replace(setting, stacks=solved.spot.table.stacks).stacks_text
    return ", ".join(filter(None, (setting.variant, setting.opening_text, stacks)))
