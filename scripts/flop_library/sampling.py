"""The pots to solve: those that random tables come to, when played by the package as it stands."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.equity.tables import two_way_counts
from pushfold.preflop.actions import Raise, Sizes
from pushfold.preflop.flops.games import MOST_SEATS, Flop
from pushfold.preflop.flops.library import DEEPEST, RISKS, Pots
from pushfold.preflop.game import Game
from pushfold.preflop.settings import Settings
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import Solver
from pushfold.preflop.tree import Shape
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

# Shares of the tables, by seats: for the library, and for the networks.
_SEATS = {2: 0.44, 3: 0.28, 4: 0.05, 5: 0.04, 6: 0.08, 7: 0.03, 8: 0.04, 9: 0.04}
_CROWDED_SEATS = {3: 0.15, 4: 0.4, 5: 0.3, 6: 0.15}
_POTS = {2: 3, 3: 7, MOST_SEATS: 2}  # from one table, by size
_QUICK = 700  # lines of betting on the flop: a pot with more is solved less often, in proportion


def sample_table(traits: Floats, random: np.random.Generator, prizes: bool) -> Pots:
    """A few heads-up pots from one table, which with `prizes` is not played for chips."""
    spot = _spot(random, _SEATS)
    while prizes and spot.payoffs.kind == "chips":
        spot = _spot(random, _SEATS)
    solved = _played(spot, random)
    for terminals, pots in (group for group in solved.model.flops if group[1].size == 2):
        # Rare pots count for less than common ones, but any of them can be asked about.
        odds = solved.valuation.reach[terminals] ** 0.45
        count = min(len(odds), 1 + spot.table.seats * 3 // 2)
        chosen = random.choice(len(odds), count, False, odds / odds.sum())
        sprs = pots.sprs[chosen] * np.exp(random.normal(0, 0.15, count))
        ranges = solved.ranges[solved.game.terminal_moves[terminals[:, None], pots.seats]]
        hands = np.array([list(_varied(pair, traits, random)) for pair in ranges[chosen]])
        hands = np.rint(255 * hands) / 255  # as they are stored
        return Pots(sprs.clip(0.1, DEEPEST), pots.risks[chosen].clip(*RISKS), hands)
    return Pots(np.zeros(0), np.zeros((0, 2)), np.zeros((0, 2, 169)))


def sample_pots(traits: Floats, random: np.random.Generator) -> Iterator[tuple[Spot, Flop, Floats]]:
    """Pots of each size from one table, with their ranges. Many tables have a short stack."""
    spot = _spot(random, _CROWDED_SEATS)
    stacks = np.array(spot.table.stacks)
    if random.random() < 0.4:
        stacks[random.integers(len(stacks))] = 0.5 * 18 ** random.random()
    spot = replace(spot, table=replace(spot.table, stacks=tuple(stacks.tolist())))
    solved = _played(spot, random)
    for terminals, pots in solved.model.flops:
        odds = solved.focus.of_terminals[terminals] + 1e-6
        count = min(len(odds), _POTS.get(pots.size, 0))
        for pot in random.choice(len(odds), count, False, odds / odds.sum()):
            bets, seats = solved.game.bets[terminals[pot]], pots.seats[pot]
            flop = Flop(spot.table, tuple(bets.tolist()), tuple(seats.tolist()))
            ranges = solved.ranges[solved.game.terminal_moves[terminals[pot], seats]]
            if random.random() < _QUICK / len(flop.tree.bets):
                yield spot, flop, np.array(list(_varied(ranges, traits, random)))


def _played(spot: Spot, random: np.random.Generator) -> Solved:
    """Roughly solved."""
    game = Game(spot, Shape(_sizes(random).played_for(spot.payoffs)), {})
    solver = Solver(game, (), True, Settings(valuations=3))
    solver.search()
    solver.regrow()
    return solver.search()


def _spot(random: np.random.Generator, shares: dict[int, float]) -> Spot:
    seats = int(random.choice(list(shares), p=list(shares.values())))
    depth = random.uniform(5, 32) if random.random() < 0.88 else random.uniform(32, 70)
    stacks = depth * np.exp(random.normal(0, random.choice((0, 0.3, 0.6)), seats))
    blinds = (Blinds(), Blinds(ante=0.125), Blinds(bb_ante=1.0))[random.integers(3)]
    return Spot(Table(tuple(stacks.clip(3, 100).tolist()), blinds), _payoffs(seats, random))


def _payoffs(seats: int, random: np.random.Generator) -> Payoffs:
    if seats == 2 or random.random() < 0.45:
        return Chips()
    prizes = 100 * random.choice((0.6, 0.7, 0.8, 1.0)) ** np.arange(random.integers(2, seats + 1))
    icm = IcmPayoffs.of(prizes[: seats - (prizes[-1] == 100)].tolist(), seats)
    return (
        Bounties(icm, (random.uniform(5, 50),) * seats, 0.0, 0.5) if random.random() < 0.3 else icm
    )


def _sizes(random: np.random.Generator) -> Sizes:
    if random.random() < 0.7:
        return Sizes()
    opens = (round(random.uniform(2, 3.2), 1),)
    return Sizes({Raise.OPEN: opens, Raise.OVER_LIMP: (round(random.uniform(2, 4.5), 1),)})


def _varied(pair: Floats, traits: Floats, random: np.random.Generator) -> Iterator[Floats]:
    """A search passes through ranges near the solved ones, and users give top ranges."""
    counts = two_way_counts().sum(axis=1)
    order = np.argsort(-(counts @ (1, 0.5, 0)) / counts.sum(axis=1))
    better = HAND_CHANCE[order].cumsum()[order.argsort()] - HAND_CHANCE
    for hands in pair:
        if random.random() < 0.08:
            yield 1.0 * (better < np.exp(random.uniform(np.log(0.005), 0.1)))
            continue
        tilt = traits / traits.std(axis=0) @ random.normal(0, 1, traits.shape[1])
        hands = hands / hands.max() + random.choice((0, 0, 0, 0.02, 0.1))
        hands = hands * np.exp(random.choice((0, 0.1, 0.25)) * tilt.clip(-6, 6))
        yield hands / hands.max()
