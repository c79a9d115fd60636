"""Flops solved on the spot, on real deals, for the table's own ranges, stacks and payoffs.

That takes about a second a pot, so it is kept for those where the shipped edges are likely to be
out by enough to change a decision that is shown.
"""

from functools import lru_cache

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flop_edges import FlopPots, hand_terms, with_chips
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.games import MOST_SEATS, Flop, SolvedFlop, order_of_play
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.flops.network import shipped_networks
from pushfold.preflop.game import Game
from pushfold.preflop.model import FreshPot, Model
from pushfold.preflop.showdowns import two_way_equities
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import losses
from pushfold.progress import track
from pushfold.spot.accuracy import is_too_deep

_SEED = 2**31  # not one that the judge is given
_USUAL_LINES = 130  # of betting, in a pot of two. Half its work goes on those, and half on dealing.


_kept_flop = lru_cache(maxsize=64)(Flop)  # each pass asks how large the same pots' trees are


@lru_cache(maxsize=1)
def boards(seed: int) -> Integers:
    return bucket_table(every_flop(np.random.default_rng(seed)))


def unsure_pots(solved: Solved) -> list[int]:
    """The terminal nodes that are worth solving, the worthiest first."""
    game, settings = solved.game, solved.settings
    is_rough = game.spot.payoffs.kind != "chips" or is_too_deep(game.spot)
    least = settings.fresh_at_if_rough if is_rough else settings.fresh_at
    errors = solved.model.flop_errors(solved.ranges, settings.doubt_if_rough * is_rough)
    for line, pots in solved.model.fresh.items():
        hands = game.hands_at(terminal := game.terminal_numbers[line], solved.ranges)
        errors[terminal] *= min(1, *(pot.distance(hands) for pot in pots))
    # An error of e turns the hands that are within e of the best play, and costs each about e.
    held = HAND_CHANCE * solved.ranges[game.before]
    near = (held * (losses(game, solved.played) < settings.near)).sum(axis=1) / held.sum(axis=1)
    stakes = errors * solved.focus.bearing(np.sqrt(near))[game.ending]
    stakes *= game.showing.sum(axis=1) <= MOST_SEATS
    stakes *= with_chips(game.table, game.bets, game.showing).sum(axis=1) < MOST_SEATS
    chosen: list[int] = []
    left = float(settings.fresh_pots)
    for terminal in np.argsort(-stakes, kind="stable")[: 2 * settings.fresh_pots].tolist():
        if stakes[terminal] > least:
            work = (1 + len(_flop(game, terminal).tree.bets) / _USUAL_LINES) / 2
            if work <= left and stakes[terminal] > least * work**0.5:
                chosen, left = [*chosen, terminal], left - work
    return chosen


def with_fresh_pots(solved: Solved, terminals: list[int]) -> Model:
    game, table, effort = solved.game, boards(_SEED), solved.settings.fresh_effort

    def solve(terminal: int) -> FreshPot:
        again = len(solved.model.fresh.get(game.terminal_lines[terminal], ()))
        random = np.random.default_rng((_SEED, terminal, again))
        found, overall = play_flop(solved, terminal, table, effort, random)
        pot = FlopPots(game.spot, game.bets[[terminal]], game.showing[[terminal]])
        held = solved.ranges[game.terminal_moves[terminal, pot.seats]]
        [edges], [means] = pot.edges(held, shipped_library(), shipped_networks())
        shipped, hands = edges[pot.seats[0].argsort()], game.hands_at(terminal, solved.ranges)
        return FreshPot(hands, _smoothed(found - shipped, shipped, hands), overall - means)

    fresh = dict(solved.model.fresh)
    pots = track(on_all_cores(solve, terminals), "Solving the main flops", len(terminals))
    for terminal, pot in zip(terminals, pots, strict=True):
        line = game.terminal_lines[terminal]
        fresh[line] = (*fresh.get(line, ()), pot)
    return solved.model.with_fresh(solved.ranges, fresh)


def play_flop(
    solved: Solved,
    terminal: int,
    table: Integers,
    effort: tuple[int, int],
    random: np.random.Generator,
) -> tuple[Floats, Floats]:
    """[seat in the pot, hand] edges, and every seat's mean. `table` is from `boards`.

    `effort` is the iterations, and the deals on each board, for two seats with chips.
    """
    game = solved.game
    flop = _flop(game, terminal)
    seats = list(flop.seats)
    iterations, tries = flop.shared_out(*effort)
    ranges = list(solved.ranges[game.terminal_moves[terminal, seats]])
    played = SolvedFlop(flop, ranges, game.spot.payoffs.worth, table, iterations, random)
    edges, means = np.zeros((game.table.seats, 169)), np.zeros(game.table.seats)
    for place, seat in enumerate(seats):
        edges[seat], deals = played.hand_edges(place, table, tries)
        means[seat] = np.average(edges[seat], weights=deals * ranges[place] + 1e-300)
    sums, deals = played.by_hand(played.edges.sum(axis=2), ranges, table, 1 + tries // 20)
    for seat in range(game.table.seats * (game.spot.payoffs.kind != "chips")):
        if seat not in seats:
            won, dealt = played.by_hand(played.edges[..., seat], ranges, table, 1 + tries // 20)
            means[seat] = won / max(dealt, 1)
    # Each mean is from other deals. Together they must come to what the table wins from the field.
    means[seats] += (sums / max(deals, 1) - means.sum()) / len(seats)
    return edges[game.showing[terminal]], means


def _flop(game: Game, terminal: int) -> Flop:
    seats = (seat for seat in order_of_play(game.table) if game.showing[terminal, seat])
    return _kept_flop(game.table, tuple(game.bets[terminal].tolist()), tuple(seats))


def _smoothed(errors: Floats, edges: Floats, hands: Floats) -> Floats:
    """By least squares on a few terms, since each hand alone has too few deals."""
    equities, smoothed = two_way_equities(hands[None])[0], np.empty_like(errors)
    for place, own in enumerate(hands):
        against = np.delete(equities, place, axis=0).mean(axis=0)
        terms = np.vstack((hand_terms(shipped_library()), edges[place], against, against**2)).T
        roots = np.sqrt(HAND_CHANCE + own)
        smoothed[place] = terms @ np.linalg.lstsq(terms * roots[:, None], errors[place] * roots)[0]
    return smoothed
