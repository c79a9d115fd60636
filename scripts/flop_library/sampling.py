"""The pots to solve: those that random tables come to, when played with the library so far."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.equity.tables import two_way_counts
from pushfold.preflop.flop_edges import FlopEdges, with_chips
from pushfold.preflop.flops.games import order_of_play
from pushfold.preflop.flops.library import DEEPEST, RISKS, Library, Pots
from pushfold.preflop.game import Game
from pushfold.preflop.model import Edges
from pushfold.preflop.sizes import Raise, Sizes
from pushfold.preflop.solver import Solver
from pushfold.preflop.tree import Shape
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table

_SEATS = {2: 0.44, 3: 0.28, 4: 0.05, 5: 0.04, 6: 0.08, 7: 0.03, 8: 0.04, 9: 0.04}  # of the tables


def sample_table(
    library: Library | None, traits: Floats, random: np.random.Generator, prizes: bool
) -> Pots:
    """A few heads-up pots from one table, which with `prizes` is not played for chips."""
    solver = _played(library, random, prizes)
    game, ranges, spot = solver.game, solver.ranges(), solver.game.spot
    edges = FlopEdges(game)
    pots = edges.pots(ranges)
    # Rare pots count for less than common ones, but any of them can be asked about.
    crowded = game.showing[edges.terminals].sum(axis=1) > 2
    odds = solver.model.value(ranges).reach[edges.terminals] ** 0.45 / (1 + 9 * crowded)
    count = min(len(odds), 1 + spot.table.seats * 3 // 2)
    chosen = random.choice(len(odds), count, False, odds / odds.sum()) if count else np.arange(0)
    sprs = pots.sprs[chosen] * np.exp(random.normal(0, 0.15, count))
    hands = np.array([list(_varied(pair, traits, random)) for pair in pots.ranges[chosen]])
    hands = np.rint(255 * hands.reshape(-1, 2, 169)) / 255  # as they are stored
    return Pots(sprs.clip(0.1, DEEPEST), pots.risks[chosen].clip(*RISKS), hands)


def sample_three_way(library: Library, random: np.random.Generator) -> tuple[float, Floats]:
    """One pot's stack-to-pot ratio, and its three ranges in order of play."""
    while True:
        solver = _played(library, random)
        game, ranges = solver.game, solver.ranges()
        three = (with_chips(game).sum(axis=1) == 3) & (game.showing.sum(axis=1) == 3)
        odds = three * solver.model.value(ranges).reach
        if odds.sum() > 0.003:
            pot = random.choice(len(odds), p=odds / odds.sum())
            seats = [seat for seat in order_of_play(game.table) if game.showing[pot, seat]]
            behind = (game.table.all_in_bets - game.bets[pot])[seats].min()
            return min(behind / game.pots[pot], 6.0), ranges[game.terminal_moves[pot, seats]]


def _played(library: Library | None, random: np.random.Generator, prizes: bool = False) -> Solver:
    """A random table, roughly solved. With no library yet, its flops are checked down."""

    def flops(game: Game) -> Edges:
        if library:
            return partial(FlopEdges(game).at, library=library)
        return lambda _: (np.zeros((len(game.leaf_seats), 169)), np.zeros(game.bets.shape))

    spot = _spot(random)
    while prizes and spot.payoffs.kind == "chips":
        spot = _spot(random)
    solver = Solver(Game(spot, Shape(_sizes(random)), {}), flops)
    solver.advance(4)
    solver.grow(30)
    solver.advance(4)
    return solver


def _spot(random: np.random.Generator) -> Spot:
    seats = int(random.choice(list(_SEATS), p=list(_SEATS.values())))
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
            yield 1.0 * (better < np.exp(random.uniform(np.log(0.04), 0.1)))
            continue
        tilt = traits / traits.std(axis=0) @ random.normal(0, 1, traits.shape[1])
        hands = hands / hands.max() + random.choice((0, 0, 0, 0.02, 0.1))
        hands = hands * np.exp(random.choice((0, 0.1, 0.25)) * tilt.clip(-6, 6))
        yield hands / hands.max()
