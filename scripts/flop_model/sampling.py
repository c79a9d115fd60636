"""The pots to solve: those that random tables come to, when played by the package as it stands."""

from collections.abc import Iterator

import numpy as np

from pushfold.cards import Floats, share_ahead
from pushfold.equity.tables import two_way_counts
from pushfold.preflop.actions import Raise, Sizes
from pushfold.preflop.flops.games import Flop
from pushfold.preflop.game import Game
from pushfold.preflop.plausible import limping_range
from pushfold.preflop.settings import Settings
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import Solver
from pushfold.preflop.tree import Shape
from pushfold.spot.betting import Betting
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

_SEATS = {2: 0.2, 3: 0.26, 4: 0.2, 5: 0.16, 6: 0.12, 7: 0.02, 8: 0.02, 9: 0.02}  # of the tables
_POTS = {2: 2.6, 3: 1.2, 4: 0.25}  # of each size, for each seat at the table
_QUICK = 900  # lines of betting on the flop: a pot with more is solved less often, in proportion


def sample_pots(traits: Floats, random: np.random.Generator) -> Iterator[tuple[Spot, Flop, Floats]]:
    """Pots of each size from one table, with their ranges."""
    spot = _spot(random)
    if Betting.start(spot.table).is_over:
        return
    solved = _played(spot, random)
    for terminals, pots in solved.model.flops:
        odds = solved.focus.of_terminals[terminals] + 1e-6
        count = min(2 * len(odds), round(spot.table.seats * _POTS.get(pots.size, 0)))
        for pot in random.choice(len(odds), count, p=odds / odds.sum()):
            bets, seats = solved.game.bets[terminals[pot]], pots.seats[pot]
            flop = Flop(spot.table, tuple(bets.tolist()), tuple(seats.tolist()))
            ranges = solved.ranges[solved.game.terminal_moves[terminals[pot], seats]]
            if random.random() < _QUICK / len(flop.tree.bets):
                yield spot, flop, np.array([_varied(hands, traits, random) for hands in ranges])


def _played(spot: Spot, random: np.random.Generator) -> Solved:
    """Roughly solved."""
    game = Game(spot, Shape(_sizes(random).played_for(spot.payoffs)), {})
    solver = Solver(game, (), True, Settings(valuations=4, opens_at=0.25))
    solver.search()
    if solver.now.game.closed:
        solver.regrow()
    return solver.search()


def _spot(random: np.random.Generator) -> Spot:
    seats = int(random.choice(list(_SEATS), p=list(_SEATS.values())))
    depth = random.uniform(6, 32) if random.random() < 0.8 else random.uniform(32, 65)
    stacks = (depth * np.exp(random.normal(0, random.choice((0, 0.3, 0.6)), seats))).clip(3, 100)
    if seats > 2 and random.random() < 0.25:
        stacks[random.integers(seats)] = 0.4 * 22 ** random.random()
    blinds = (Blinds(), Blinds(ante=0.125), Blinds(bb_ante=1.0))[random.integers(3)]
    return Spot(Table(tuple(stacks.tolist()), blinds), _payoffs(seats, random))


def _payoffs(seats: int, random: np.random.Generator) -> Payoffs:
    if seats == 2 or random.random() < 0.25:
        return Chips()
    fall = random.choice((0.3, 0.5, 0.6, 0.7, 0.8, 1.0))  # from each prize to the next
    prizes = fall ** np.arange(random.integers(2, seats + (fall < 1)))
    icm = IcmPayoffs.of((100 * prizes / prizes.sum()).tolist(), seats)
    if random.random() < 0.65:
        return icm
    heads = 3 * 12 ** random.random() * np.exp(random.normal(0, random.choice((0, 0.6)), seats))
    return Bounties(icm, tuple(heads.tolist()), 0.0, random.choice((0.5, 0.5, 1.0)))


def _sizes(random: np.random.Generator) -> Sizes:
    if random.random() < 0.7:
        return Sizes()
    opens = (round(random.uniform(2, 3.2), 1),)
    return Sizes({Raise.OPEN: opens, Raise.OVER_LIMP: (round(random.uniform(2, 4.5), 1),)})


def _varied(hands: Floats, traits: Floats, random: np.random.Generator) -> Floats:
    """A search passes through ranges near the solved ones. Users give top ranges, and limps."""
    if (lot := random.random()) < 0.06:
        counts = two_way_counts().sum(axis=1)
        better = share_ahead(np.argsort(-(counts @ (1, 0.5, 0)) / counts.sum(axis=1)))
        return np.asarray(1.0 * (better < np.exp(random.uniform(np.log(0.005), 0.1))))
    hands = limping_range() if lot < 0.09 else hands
    tilt = random.normal(0, 1, traits.shape[1]) @ (traits / traits.std(axis=0)).T
    hands = hands / hands.max() + random.choice((0, 0, 0, 0, 0, 0.01, 0.05))
    hands = hands * np.exp(random.choice((0, 0.1, 0.25)) * tilt.clip(-6, 6))
    return np.asarray(hands / hands.max())
