"""Whether a learnt pool is true: on made-up hands of known habits, and on real ones held out.

The real ones are in the folders that PUSHFOLD_BENCHMARK_HANDS and PUSHFOLD_BENCHMARK_BOVADA name.
"""

import os
import re
from functools import cache
from itertools import takewhile
from pathlib import Path

import numpy as np

import pushfold
from benchmarks.made_up_pools import ANTE, POOLS, STACKS, Strategy, equilibrium, write_hands
from benchmarks.measuring import WORK, program, report
from pushfold.cards import HAND_CHANCE, Flags, Floats, share_ahead
from pushfold.nash.response import value, winnings
from pushfold.nash.valuation import Valuation
from pushfold.pool.equilibrium import equilibrium_shares
from pushfold.pool.model import top_hands
from pushfold.pool.turns import Facing, Way
from pushfold.pricing.matchups import against
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named
from pushfold.ranges.range import Range
from pushfold.spot.betting import ALL_IN, CALL
from pushfold.spot.nodes import nodes_of
from pushfold.study.histories.reading import Found, read_histories
from pushfold.study.pools.fitting import fit
from pushfold.study.pools.learning import Learning, learn
from pushfold.study.pools.observing import Observed
from pushfold.study.pools.situations import counts_by_situation

_SIZES = (200, 600, 2000, 6000)
_SLIPS = np.geomspace(0.005, 0.9, 16)


@cache
def _truth(strategy: Strategy, seats: int, stack: float) -> tuple[Valuation, Floats]:
    """All-in or fold against the pool's own ranges, and the equilibrium's frequencies."""
    answer = pushfold.solve_nash([stack] * seats, ante=ANTE)
    theirs = [
        strategy(node.betting)[CALL if node.decision.faces else ALL_IN]
        for node in nodes_of(answer._solution)
    ]
    return value(answer._setup.game, np.array(theirs)), answer._solution.frequencies


def winnings_by(learning: Learning, strategy: Strategy, seats: int) -> tuple[float, float]:
    """Over the equilibrium's play, in bb a hand: by the learnt pool, and by the true one."""
    won, file = [], WORK / "pool.toml"
    file.write_text(learning.text)
    for stack in STACKS:
        truth, usual = _truth(strategy, seats, stack)
        ours = pushfold.solve_nash([stack] * seats, ante=ANTE, pool=file)
        both = ours._solution.frequencies, truth.gains > 0
        won.append([winnings(truth, each - usual).sum() / seats for each in both])
    ours_won, most = np.mean(won, axis=0)
    return float(ours_won), float(most)


def made_up_pools() -> None:
    for seats in (2, 6):
        for name, strategy in (POOLS | {"equilibrium": equilibrium}).items():
            found = list(
                read_histories([write_hands(WORK / "pool.txt", strategy, seats, _SIZES[-1])])
            )
            for count in _SIZES:
                won, most = winnings_by(learn(found[:count]), strategy, seats)
                row = f"{name}, {seats} seats, {count:,} hands"
                if strategy is equilibrium:
                    report(f"{row}: loses a hand", -won, 0.003, "bb")
                else:
                    limit = 10 if count == _SIZES[-1] else None
                    report(
                        f"{row}: missed, of {most:.3f} bb a hand",
                        100 - 100 * won / most,
                        limit,
                        "%",
                    )


def learning_speed() -> None:
    program("pool", write_hands(WORK / "pool.txt", POOLS["wild"], 6, 300))  # counts and compiles
    for count in (20_000, 40_000):
        elapsed, memory = program(
            "pool", write_hands(WORK / "pool.txt", POOLS["limping"], 6, count)
        )
        report(f"learn a pool from {count:,} hands", elapsed, 30 * count / 20_000)
        report("  memory", memory, 1000, "MB")
    table = "--stacks", "22,9,30,14,18,7,26,12", "--payouts", "30,20,14,10,8,7,6,5", "--bb-ante", 1
    for name, *question in (
        ("nash, eight seats", "nash", *table),
        ("preflop, one decision there", "preflop", *table, "--after", "BTN raise", "--seat", "BB"),
        ("preflop, that whole table", "preflop", *table),
    ):
        plain, adjusted = (program(*question, *more)[0] for more in ((), ("--pool", "low-stakes")))
        report(f"{name}: against a pool, in times the plain solve", adjusted / plain, 2, "")


def held_out() -> None:
    """Each half of the tournaments is predicted from the other."""
    if not (folder := os.environ.get("PUSHFOLD_BENCHMARK_HANDS")):
        print("held_out needs real hands: set PUSHFOLD_BENCHMARK_HANDS.")
        return
    seen = learn(read_histories([folder])).seen
    halves = [seen.counted & (seen.tournaments % 2 == half) for half in (0, 1)]
    losses = np.mean([_losses(seen, *pair) for pair in (halves, halves[::-1])], axis=0)
    for what, (ours, sound, plain) in zip(("an action", "shown cards"), losses, strict=True):
        report(f"log loss for {what}: the equilibrium with slips", sound, None, "")
        report("  a plain top x% with slips", plain, None, "")
        report("  the pool", ours, min(sound, plain), "")
    report("intervals that miss what all the tournaments give", 100 - 100 * _covered(seen), 5, "%")


def _losses(seen: Observed, known: Flags, new: Flags) -> list[list[float]]:
    """[actions or cards, model]. Each rival's slips are those that suit the new hands best."""
    turns, pool, rows = seen.turns, fit(seen, known).pool, np.flatnonzero(new)
    sound, even = equilibrium_shares(turns), turns.allowed / turns.allowed.sum(1, keepdims=True)
    ours = sound + pool.trusts(turns)[:, None] * (pool.shares(turns) - sound)
    counts = np.ones((len(Facing), len(Way)))
    np.add.at(counts, (turns.facing[known], seen.ways[known]), 1)
    plain = counts[turns.facing] * turns.allowed
    plain /= plain.sum(axis=1, keepdims=True)

    def least(chances: Floats, by_luck: Floats) -> float:
        return min(float(-np.log(chances + slips * (by_luck - chances)).mean()) for slips in _SLIPS)

    at = rows, seen.ways[rows]
    actions = [
        float(-np.log(ours[at]).mean()),
        *(least(each[at], even[at]) for each in (sound, plain)),
    ]
    # First all-ins and cold calls of one: the ranges that all three models have.
    is_all_in = (turns.facing == Facing.NOBODY) & (seen.ways == Way.ALL_IN)
    is_call = (turns.facing == Facing.ALL_IN) & (seen.ways == Way.CALL)
    rows = np.flatnonzero(new & (seen.hands >= 0) & (is_all_in | is_call))
    some, each, hands = turns.some(rows), np.arange(len(rows)), seen.hands[rows]

    def of_the_hand(ranges: Floats) -> Floats:
        return np.asarray(ranges[each, hands] * HAND_CHANCE[hands] / (ranges @ HAND_CHANCE))

    ahead = share_ahead(ranking_named(DEFAULT_RANKING).best_first())
    shares = plain[rows, seen.ways[rows], None]
    tops = [((times * shares - ahead) / HAND_CHANCE).clip(0, 1) for times in (1, 1.5, 2)]
    cards = [
        float(-np.log(of_the_hand(pool.strategy(some)[each, seen.ways[rows]])).mean()),
        least(of_the_hand(top_hands(some)), HAND_CHANCE[hands]),
        min(least(of_the_hand(top), HAND_CHANCE[hands]) for top in tops),
    ]
    return [actions, cards]


def _covered(seen: Observed) -> float:
    """From 100 samples, each a tenth of the tournaments."""
    random, inside = np.random.default_rng(37), []
    every = counts_by_situation(seen, seen.counted, pool := fit(seen, seen.counted).pool)
    truths = {
        each.situation: dict(zip(each.ways, each.made / len(each.rows), strict=True))
        for each in every
    }
    for _ in range(100):
        is_drawn = random.random(seen.tournaments.max() + 1) < 0.1
        some = seen.counted & is_drawn[seen.tournaments]
        for each in counts_by_situation(seen, some, pool):
            bounds = zip(each.ways, *each.bounds, strict=True)
            inside += [low <= truths[each.situation][way] <= high for way, low, high in bounds]
    return float(np.mean(inside))


def hidden_cards() -> None:
    """Bovada shows every seat's cards. Learn without those that another site would not show."""
    if not (folder := os.environ.get("PUSHFOLD_BENCHMARK_BOVADA")):
        print("hidden_cards needs Bovada's hands: set PUSHFOLD_BENCHMARK_BOVADA.")
        return
    found = [each for each in read_histories([folder]) if isinstance(each, Found)]
    whole = learn(found)
    hidden = learn(map(_as_elsewhere, found))
    seen = whole.seen
    print(f"  cards at {whole.shown:,} decisions, or hidden, at {hidden.shown:,}")
    for name, facing, way in (
        ("first all-ins", Facing.NOBODY, Way.ALL_IN),
        ("calls of an all-in", Facing.ALL_IN, Way.CALL),
        ("first raises", Facing.NOBODY, Way.RAISE),
        ("first limps", Facing.NOBODY, Way.CALL),
    ):
        rows = np.flatnonzero(seen.counted & (seen.turns.facing == facing) & (seen.ways == way))
        rows = rows[seen.hands[rows] >= 0]
        turns, strength = seen.turns.some(rows), _equities()
        ranges = [each.pool.strategy(turns)[:, way] * HAND_CHANCE for each in (whole, hidden)]
        told, guessed = (each / each.sum(axis=1, keepdims=True) for each in ranges)
        report(
            f"{len(rows)} {name}: their real equity against any two",
            strength[seen.hands[rows]].mean(),
            None,
            "%",
        )
        report("  by the range learnt with cards hidden", (guessed @ strength).mean(), None, "%")
        report(
            "  what that shares with the one learnt from all",
            100 * np.minimum(told, guessed).sum(1).mean(),
            None,
            "%",
        )


def _as_elsewhere(found: Found) -> Found:
    """With only the cards of a showdown. Its names are seats, so each hand is set on its own."""
    lines = Path(found.file).read_text(errors="replace").split("\n")[found.line :]
    text = "\n".join(takewhile(lambda line: "*** SUMMARY" not in line, lines))
    names = re.findall(r"(?m)^(.*?) *(?:\[ME\] *)?: (?:Showdown|Mucks)", text)
    hand, shown = found.hand, found.betting.shown
    shown = {seat: cards for seat, cards in shown.items() if hand.names[seat] in names}
    hand = hand._replace(site="", tournament=hand.id)
    return found._replace(hand=hand, betting=found.betting._replace(shown=shown))


def _equities() -> Floats:
    return 100 * against(Range(np.ones(1326))).equity


GROUPS = (made_up_pools, held_out, hidden_cards, learning_speed)
