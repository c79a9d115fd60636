"""Questions for the whole round, at seeded tables that nobody chose."""

from typing import Any, NamedTuple

import numpy as np

from pushfold.preflop.actions import Sizes, usual_actions
from pushfold.preflop.setup import RoundSetup, read_setup
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import solve_setup
from pushfold.progress import silence
from pushfold.solving.question import read_question
from pushfold.spot.betting import FOLD, Action, ActionKind, Betting
from pushfold.spot.lines import action_word
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.spot.typed_lines import read_steps

OTHER_TABLES = range(1000, 1040)  # see `_other_table`
ODD_RAISES = range(2000, 2060)  # see `_odd_raise`
RARE_LINES = range(3000, 3060)  # see `_rare_line`
EVERYDAY = range(4000, 4200)  # see `_everyday`
_GIVEN = ("KK+", "QQ+,AK", "AA", "5%", "15%", "40%", "22-66,A2s-A5s")
_FACED = ("", "raise", "all-in", "limp", "raise call", "", "raise")
_KINDS = ("chips", "prizes", "satellite", "bounties")


class Seeded(NamedTuple):
    setup: RoundSetup
    name: str

    def solve(self) -> Solved:
        with silence():
            return solve_setup(self.setup)[0]


def seeded_table(seed: int) -> Seeded:
    """In turn: 2 to 9 seats, each kind of payoffs, and a whole table or a given line."""
    if seed in OTHER_TABLES:
        return _other_table(seed)
    if seed in ODD_RAISES:
        return _odd_raise(seed)
    if seed in RARE_LINES:
        return _rare_line(seed)
    if seed in EVERYDAY:
        return _everyday(seed)
    random, seats = np.random.default_rng((33, seed)), 2 + seed % 8
    kind = _KINDS[(seed + seed // 8) % 4] if seats > 2 else "chips"
    deepest = random.choice((12, 25, 40, 60))
    stacks = random.uniform(deepest / 6, deepest, seats)
    tiny = random.random(seats) < 0.12
    stacks[tiny] = np.exp(random.uniform(np.log(0.3), np.log(3), tiny.sum()))
    paid = int(random.integers(2, max(seats, 3)))
    shares = (
        np.ones(paid) if kind == "satellite" else np.sort(random.dirichlet(np.ones(paid)))[::-1]
    )
    icm = IcmPayoffs.of(tuple((100 * shares / shares.sum()).tolist()), seats)
    bounties = Bounties(icm, tuple(random.uniform(2, 20, seats).tolist()), 0, 0.5)
    blinds = (Blinds(), Blinds(ante=0.125), Blinds(bb_ante=1))[random.integers(3)]
    table = Table(tuple(stacks.round(2).tolist()), blinds)
    if Betting.start(table).is_over:
        return seeded_table(seed + 96_000)
    spot = Spot(table, Chips() if kind == "chips" else bounties if kind == "bounties" else icm)
    return _asked(f"{seed}: {kind}", spot, _some_line(table, random) if seed % 3 else None)


def _other_table(seed: int) -> Seeded:
    """In turn: a straddle, a rake, both, bounties in big blinds, mystery ones, and ten seats."""
    random, kind = np.random.default_rng((38, seed)), seed % 6
    seats = 10 if kind == 5 else int(random.integers(3, 8))
    options: dict[str, Any] = (
        {"straddle": 2},
        {"rake": "5%", "rake_cap": random.choice((1, 3, 10))},
        {"straddle": random.choice((2, 3)), "rake": "8%", "rake_cap": 3},
        {"bounties": [f"{size:.1f}bb" for size in random.uniform(1, 12, seats)]},
        {"payouts": "typical", "entrants": 100, "left": 12, "average": 25, "mystery": "30,2x8,8x1"},
        {"payouts": "50,30,20" if random.random() < 0.5 else None},
    )[kind]
    stacks = random.uniform(4, 30 * options.get("straddle", 1) ** 0.5, seats).round(2).tolist()
    spot = read_question(stacks, bb_ante=int(random.integers(2)), **options).spot
    after = _some_line(spot.table, random) if random.random() < 2 / 3 else None
    return _asked(f"{seed}: {options}", spot, after)


def _odd_raise(seed: int) -> Seeded:
    """A size that the game lacks: first in, over a limp or over a raise, and priced or faced."""
    random = np.random.default_rng((36, seed))
    stacks = random.uniform(12, 35, random.integers(3, 8)).round(1).tolist()
    payouts = (50, 30, 20)[: len(stacks) - 1] if seed % 4 < 2 else None
    spot = read_question(stacks, bb_ante=int(random.integers(2)), payouts=payouts).spot
    first, second, *_ = spot.table.positions[random.integers(len(stacks) - 2) :]
    after, seat = (
        ([f"{first} {('limp', 'raise')[seed % 3 - 1]}"], second) if seed % 3 else ([], first)
    )
    size = float(random.choice((2.5, 3, 3.5, 4, 5))) + 2.2 * len(after)
    name = f"{seed}: payouts {payouts}"
    if seed % 2:
        return _asked(name, spot, [*after, f"{seat} raise {size}"])
    steps, also = read_steps(spot.table.positions, after), Action(ActionKind.RAISE, size)
    setup = read_setup(spot, Sizes(), steps, seat, also=also)
    return Seeded(setup, f"{name}, {spot.table.stacks}, {after}, {seat} may raise to {size:g}")


def _rare_line(seed: int) -> Seeded:
    """Many seats do what the solution never does.

    In turn, they pass up a short all-in's large bounty, or crowd a pot in a satellite or in chips.
    """
    random, kind = np.random.default_rng((36, seed)), seed % 3
    seats = int(random.integers(7, 10))
    stacks, bounties = random.uniform(8, 30, seats), random.uniform(3, 12, seats)
    if not kind:
        stacks[0], bounties[0] = random.uniform(1.2, 4), random.uniform(12, 75)
    options: dict[str, Any] = (
        {"bounties": [f"{size:.1f}bb" for size in bounties]},
        {"payouts": [1] * (seats - int(random.integers(1, 3)))},
        {},
    )[kind]
    spot = read_question(stacks.round(1).tolist(), bb_ante=1, **options).spot
    first, *others, last = spot.table.positions[: random.integers(6, seats)]
    opens = str(random.choice(("raise", "all-in", "limp"))) if kind else "all-in"
    joins = "limp" if opens == "limp" else "call"
    after = [f"{seat} {joins if kind and random.random() < 0.8 else 'fold'}" for seat in others]
    return _asked(f"{seed}: {options}", spot, [f"{first} {opens}", *after], last)


def _everyday(seed: int) -> Seeded:
    """One decision, such as a review is full of. Half are in chips."""
    random = np.random.default_rng((49, seed))
    seats = int(random.integers(3, 10))
    stacks = random.uniform(6, 35, seats).round(1).tolist()
    bounties = [f"{size:.1f}bb" for size in random.uniform(1, 8, seats)]
    prizes = (50, 30, 20)[: seats - 1]
    options: dict[str, Any] = ({}, {}, {"payouts": prizes}, {"bounties": bounties})[seed % 4]
    spot = read_question(stacks, bb_ante=int(random.integers(2)), **options).spot
    faced = _FACED[seed % len(_FACED)].split()
    chosen = np.sort(random.choice(seats - (not faced), len(faced) + 1, replace=False))
    *others, seat = (spot.table.positions[each] for each in chosen)
    after = [f"{who} {did}" for who, did in zip(others, faced, strict=True)]
    return _asked(f"{seed}: {options}", spot, after, seat)


def _asked(name: str, spot: Spot, after: list[str] | None, seat: str | None = None) -> Seeded:
    setup = read_setup(spot, Sizes(), read_steps(spot.table.positions, after), seat)
    return Seeded(setup, f"{name}, {spot.table.stacks}, {after or seat or 'the whole table'}")


def _some_line(table: Table, random: np.random.Generator) -> list[str]:
    """As people play: limps too, and a third of the actions with a given range."""
    betting, turns = Betting.start(table), []
    for _ in range(random.integers(1, table.seats + 1)):
        stay_out, *others = dict.fromkeys((*usual_actions(betting, Sizes()), betting.call))
        if stay_out != FOLD:
            others = [action for action in others if action != betting.call]
        action = others[random.integers(len(others))] if random.random() < 0.45 else stay_out
        if betting.after(action).is_over:
            break
        is_given = action != stay_out and betting.seat not in betting.entered
        given = f"={random.choice(_GIVEN)}" * (is_given and random.random() < 1 / 3)
        word = action_word(betting, action).replace("3-bet", "raise")
        turns.append(f"{table.positions[betting.seat]} {word}{given}")
        betting = betting.after(action)
    return turns
