"""Sheets to play from, judged by what `preflop` says at stacks that they were not made from."""

from functools import cache
from itertools import groupby, product
from pathlib import Path

import numpy as np
import pytest

import pushfold
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.errors import InputError
from pushfold.preflop.exploiting import against_plays
from pushfold.preflop.solver import solve_setup
from pushfold.preflop.valuation import action_values
from pushfold.pricing.ranking import read_range
from pushfold.report.books.contents import set_charts
from pushfold.spot.betting import Betting
from pushfold.spot.lines import line_name
from pushfold.study.sets.chart_to_learn import LINES, rising_choices
from pushfold.study.sets.loading import load_set
from pushfold.study.sets.sheets.plain_ranges import plain_plays
from pushfold.study.sets.storage import read_results

CHARTS = Path(__file__).parents[3] / "charts"
BOLDNESS = {"fold": 0, "check": 0, "call": 1, "raise": 2, "all-in": 2}


@cache
def committed(name):
    return read_results(CHARTS / name / "results.npz")


@cache
def rows_of(name, label):
    (chart,) = [c for c in set_charts(committed(name)) if c.name == f"sheet {label}"]
    return chart.frame()


def plays_at(rows, stack):
    """By decision, each hand's action in the order of the grid."""
    own = rows[(rows["from_bb"] < stack) & (stack <= rows["to_bb"])]
    assert not own.duplicated(["decision", "hand"]).any()
    by_name = own.pivot(index="hand", columns="decision", values="action").loc[list(HANDS)]
    assert by_name.notna().all(axis=None)
    return {name: by_name[name].tolist() for name in by_name}


def a_set(tmp_path, text):
    (path := tmp_path / "s.toml").write_text(f"format_version = 2\n{text}")
    return load_set(str(path))


@pytest.mark.parametrize("seed", range(5))
def test_rising_choices_are_the_best_of_all_that_never_fall(seed):
    won = np.random.default_rng(seed).normal(size=(4, 5))
    rising = (each for each in product(range(4), repeat=5) if list(each) == sorted(each))
    assert tuple(rising_choices(won)) == max(rising, key=lambda each: won[each, range(5)].sum())


@pytest.mark.parametrize("seed", range(10))
def test_noise_gives_ranges_in_one_piece(seed):
    plays = plain_plays(
        np.random.default_rng(seed).uniform(0, 0.2, (4, 169)), np.ones(4, bool), False
    )
    for line in LINES:
        runs = [play for play, _ in groupby(plays[line])]
        assert len(runs) == len(set(runs))
        assert (np.diff(plays[line].clip(max=2)) >= 0).all()


def test_a_clear_range_is_kept_and_a_play_that_is_not_offered_is_never_made():
    wanted = 3 * (read_range("22+,A2s+,A9o+,KTs+").hand_weights > 0)
    losses = 1.0 * (np.arange(4)[:, None] != wanted)
    losses[1] = -1
    assert (plain_plays(losses, np.array([True, False, True, True]), False) == wanted).all()


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("[[preflop]]\nstacks = [10, 15]", []),
        ("[[preflop]]\nstacks = [10, 15]\nsheet = true", [(10, 15)]),
        ("[[nash]]\nstacks = [3, 20]\n[[preflop]]\nstacks = [10, 15]", [(3, 15)]),
        ("[[nash]]\nstacks = [3, 20]\n[[preflop]]\nstacks = [10, 15]\nsheet = false", []),
        ("[[preflop]]\nstacks = [2, 9]\nsheet = 'only'\npool = 'low-stakes'", [(2, 9)] * 2),
    ],
)
def test_which_games_get_a_sheet(tmp_path, text, games):
    chart_set = a_set(tmp_path, text)
    assert [(each.low, each.rounds[-1]) for each in chart_set.sheets] == games
    assert bool(chart_set.rounds) == ("only" not in text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("stacks = [10, 15]\nsheet = 'yes'", 'true, false or "only"'),
        ("stacks = [10]\nsheet = true", "shortest and its deepest"),
        ("spots = [[10, 15]]\nsheet = true", "equal stacks"),
        ("stacks = [10, 15]\ncall_scale = 0.7\nsheet = 'only'", "equal stacks"),
    ],
)
def test_a_sheet_that_cannot_be_made_is_refused(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        a_set(tmp_path, f"[[preflop]]\n{text}")


def test_an_opponent_wins_the_small_blind_from_a_seat_that_always_folds(tmp_path):
    solved, best = solve_setup(a_set(tmp_path, "[[preflop]]\nstacks = [8]").rounds[0].setup)

    def folding(decision, _):
        return None if decision.line else np.eye(len(decision.actions))[[1] * 169].T

    assert against_plays(solved, folding).evs[1] - 8 * (best.evs.sum() > 1) == pytest.approx(
        0.5, abs=0.002
    )
    assert against_plays(solved, lambda *_: None).evs == pytest.approx(best.evs, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "label", "seats", "ante", "stack"),
    [
        ("8-max", "8 seats, big-blind ante", 8, 1, 11),
        ("6-max", "6 seats, no ante", 6, None, 14),
        *(("spin", "3 seats, no ante", 3, None, stack) for stack in (3.2, 7.5, 11, 18.5, 24)),
        *(("heads-up", "heads-up, big-blind ante", 2, 1, stack) for stack in (7.5, 14, 21)),
        *(("spin", "heads-up, no ante", 2, None, stack) for stack in (1.9, 5.7, 8.5, 14, 21)),
        ("8-max", "8 seats, Low stakes pool, big-blind ante", 8, 1, 10.5),
        *(("6-max", "6 seats, Low stakes pool, big-blind ante", 6, 1, s) for s in (5.5, 23.5)),
        *(("spin", "3 seats, Low stakes pool, no ante", 3, None, s) for s in (3.7, 6.6, 14)),
        *(("spin", "heads-up, Low stakes pool, no ante", 2, None, s) for s in (4.5, 7.5, 19)),
    ],
)
def test_first_in_a_sheet_gives_up_next_to_nothing_at_any_stack(name, label, seats, ante, stack):
    plays, lost = plays_at(rows_of(name, label), stack), []
    pool = "low-stakes" if "pool" in label else None
    answer = pushfold.solve_preflop([stack] * seats, bb_ante=ante, pool=pool)
    for decision in answer.to_dict()["decisions"]:
        actions, gains = [each["action"] for each in decision["actions"]], decision["gain"]
        own = plays.get(decision["name"], [])
        assert set(own) <= set(actions), decision["name"]
        if ":" not in decision["name"]:
            each = zip(HANDS, map(actions.index, own), strict=True)
            lost.append([max(gains[hand]) - gains[hand][play] for hand, play in each])
    assert (np.array(lost) @ HAND_CHANCE).mean() <= 0.004
    assert np.max(lost) <= 0.3


@pytest.mark.slow
@pytest.mark.parametrize("name", ["heads-up", "spin", "6-max", "8-max", "9-max", "reshove"])
def test_a_committed_sheet_is_plain_and_covers_the_whole_hand(name):
    assert committed(name).sheets
    for sheet in committed(name).sheets:
        for stack in (12.2, 16, 25):
            plays = plays_at(rows_of(name, sheet.setting.label), stack)
            for decision, own in plays.items():
                boldness = np.array([BOLDNESS[play] for play in own])
                limps_good_hands = decision == "SB" and sheet.setting.players == 2
                for line in LINES:
                    runs = [play for play, _ in groupby(np.array(own)[line])]
                    assert (np.diff(boldness[line].clip(max=2 - limps_good_hands)) >= 0).all()
                    assert len(runs) == len(set(runs)) or ":" in decision, decision
                    if limps_good_hands:  # but it raises no hand that is worse than one it limps
                        assert "raise" not in runs[:-1] or runs[-2:] == ["raise", "all-in"]
                if limps_good_hands:  # with an ante nearly every hand limps, and so may tens
                    strong = ["QQ", "AKo", *["TT", "AQo"] * ("no ante" in sheet.setting.label)]
                    assert {BOLDNESS[own[HANDS.index(hand)]] for hand in strong} == {2}
                faces_all_in = ":" in decision and "-" not in decision.split(",")[-1]
                assert boldness[HANDS.index("AA")] == 2 - faces_all_in, decision
                if ":" not in decision and "raise" in own:
                    again = (
                        each for each in plays if each.startswith(f"{decision}:{decision}-raise")
                    )
                    assert any(each.endswith(",BB") for each in again), decision


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spin", "6-max", "8-max"])
def test_a_pools_sheet_wins_from_the_pool_and_loses_to_the_equilibrium(name):
    trials = [
        t for sheet in committed(name).sheets if sheet.setting.opponents for t in sheet.trials
    ]
    assert min(trial.wins for trial in trials) > 0
    assert min(trial.risks for trial in trials) > 0


@pytest.mark.parametrize(("name", "number", "trial"), [("heads-up", 0, -1), ("spin", 0, 1)])
def test_a_sheets_stated_cost_is_what_a_seat_loses_by_playing_its_rows(name, number, trial):
    """Here each seat's whole hand is valued, by the CSV's plays and by the best ones."""
    sheet = committed(name).sheets[number]
    stack, stated = sheet.trials[trial].stack, sheet.trials[trial].a_hand
    solved, _ = solve_setup(load_set(name).sheets[number].setup_at(stack))
    game, plays = solved.game, plays_at(rows_of(name, sheet.setting.label), stack)
    strategy, is_silent = solved.strategy.copy(), np.ones(len(game.decisions), bool)
    for n, decision in enumerate(game.decisions):
        if own := plays.get(line_name(Betting.along(game.table, decision.line))):
            strategy[game.moves(n)] = [[a.kind == play for play in own] for a in decision.actions]
            is_silent[n] = False
    best, played = (
        action_values(game, solved.valuation, strategy, chosen).values[: game.table.seats]
        for chosen in (True, is_silent)
    )
    assert stated > 0.001
    assert ((best - played) @ HAND_CHANCE).mean() == pytest.approx(stated, abs=0.0007)
