"""Hands from pools whose habits are known, by a formula that is not the one that we fit.

Such a pool ranks its hands by their equity against any two cards, misjudges each a little, and
plays a top share of them that falls with the stack.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import NormalDist

import numpy as np

import pushfold
from pushfold.cards import COMBO_HAND, COMBO_OF_CARDS, HAND_CHANCE, Floats, read_cards, share_ahead
from pushfold.pricing.ranking import ranking_named
from pushfold.spot.betting import ALL_IN, CALL, FOLD, Action, Betting
from pushfold.spot.table import Blinds, Table

STACKS = (5, 7, 9, 12, 15)
ANTE = 0.125
Strategy = Callable[[Betting], dict[Action, Floats]]  # by hand, each way in

_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
_MISJUDGED, _SLIPS = 0.2, 0.01  # in the log of a hand's place; and of all hands


@dataclass(frozen=True)
class Habits:
    """Shares of hands, at 10 bb and outside the blinds."""

    pushes: float
    limps: float
    calls: float

    def __call__(self, betting: Betting) -> dict[Action, Floats]:
        behind, stack = betting.table.seats - 1 - betting.seat, betting.table.stacks[0]
        wider = (10 / stack) ** 0.5
        if betting.raises:
            wider *= (1.6 if not behind else 1.0) * (0.5 if betting.callers else 1.0)
            return {CALL: _top(self.calls * wider)}
        late = 1.8 if behind == 1 and not betting.entered else 1.0
        pushes = _top(self.pushes * wider * late * (0.7 if betting.entered else 1.0))
        limps = _top((self.pushes * wider + self.limps) * late) - pushes
        may_limp = self.limps and betting.stay_out == FOLD
        return {ALL_IN: pushes, **({CALL: limps.clip(0)} if may_limp else {})}


POOLS: dict[str, Strategy] = {
    "tight": Habits(0.14, 0, 0.07),
    "wild": Habits(0.45, 0, 0.35),
    "limping": Habits(0.1, 0.25, 0.14),
}


@cache
def _top(share: float) -> Floats:
    places = share_ahead(ranking_named("equity").best_first()) + HAND_CHANCE / 2
    chances = np.array([NormalDist().cdf(np.log(share / place) / _MISJUDGED) for place in places])
    return np.asarray(chances * (1 - _SLIPS) + _SLIPS * min(share, 1))


def equilibrium(betting: Betting) -> dict[Action, Floats]:
    """Of all-in or fold."""
    table, way = betting.table, CALL if betting.raises else ALL_IN
    return {
        way: _solved(table.seats, table.stacks[0])[betting.seat, tuple(sorted(betting.entered))]
    }


@cache
def _solved(seats: int, stack: float) -> dict[tuple[int, tuple[int, ...]], Floats]:
    rows = pushfold.solve_nash([stack] * seats, ante=ANTE).decisions
    return {(row.seat, row.all_in): np.array(list(row.frequency.values())) for row in rows}


def write_hands(
    path: Path,
    strategy: Strategy,
    seats: int,
    count: int,
    seed: int = 0,
    odd: Strategy | None = None,
) -> Path:
    """As PokerStars writes them, a hundred to a tournament. A player named Odd plays as `odd`."""
    chance, known = random.Random(seed), cache(strategy)
    with path.open("w") as file:
        for number in range(count):
            names = [f"p{number // 100}_{seat}" for seat in range(seats)]
            names[:2] = "Hero", "Odd" if odd else names[1]
            names = names[number % seats :] + names[: number % seats]
            plays = [odd if odd and name == "Odd" else known for name in names]
            file.write("\n".join(_hand(number, names, plays, chance)) + "\n\n\n")
    return path


def _hand(
    number: int, names: list[str], plays: list[Strategy], chance: random.Random
) -> Iterator[str]:
    seats, stack, deck = len(names), chance.choice(STACKS), chance.sample(_DECK, 2 * len(names) + 5)
    held = [deck[2 * seat : 2 * seat + 2] for seat in range(seats)]
    yield (
        f"PokerStars Hand #{10**11 + number}: Tournament #{1000 + number // 100}, $10+$1 USD "
        "Hold'em No Limit - Level X (500/1000) - 2024/03/02 20:11:05 ET"
    )
    yield f"Table '1 1' 9-max Seat #{max(seats - 2, 1)} is the button"
    yield from (f"Seat {n}: {name} ({1000 * stack} in chips)" for n, name in enumerate(names, 1))
    yield from (f"{name}: posts the ante {1000 * ANTE:g}" for name in names)
    yield f"{names[-2]}: posts small blind 500\n{names[-1]}: posts big blind 1000"
    yield f"*** HOLE CARDS ***\nDealt to Hero [{' '.join(held[names.index('Hero')])}]"
    betting = Betting.start(Table((stack,) * seats, Blinds(ante=ANTE)))
    while not betting.is_over:
        seat, action, draw = betting.seat, betting.stay_out, chance.random()
        hand = COMBO_HAND[COMBO_OF_CARDS[read_cards("".join(held[seat]), "hand")]]
        for way, often in plays[seat](betting).items():
            action, draw = (way, 9.0) if draw < often[hand] else (action, draw - often[hand])
        yield f"{names[seat]}: {_words(betting, action)}"
        betting = betting.after(action)
    if len(betting.playing) > 1:
        yield f"*** FLOP *** [{' '.join(deck[-5:-2])}]\n*** SHOW DOWN ***"
        shown = betting.playing if betting.raises else ()
        yield from (f"{names[seat]}: shows [{' '.join(held[seat])}] (a hand)" for seat in shown)
    top, second = sorted(betting.bets)[:-3:-1]
    yield f"*** SUMMARY ***\nTotal pot {1000 * (betting.pot - top + second):g} | Rake 0"


def _words(betting: Betting, action: Action) -> str:
    bet, level = 1000 * betting.bet_after(action), 1000 * betting.level
    if action == ALL_IN:
        return f"raises {bet - level:g} to {bet:g} and is all-in"
    if action == CALL:
        added = bet - 1000 * betting.bets[betting.seat]
        return f"calls {added:g}" + " and is all-in" * bool(betting.raises)
    return "folds" if action == FOLD else "checks"
