"""Flops solved on the spot, on real deals, for the table's own ranges, stacks and payoffs.

That takes about half a second a pot, so it is kept for those where the network is likely to be out
by enough to cost a decision that is shown.
"""

from dataclasses import replace
from functools import cache, lru_cache
from math import comb

import numpy as np

from pushfold.cards import COMBO_HAND, HAND_CHANCE, Floats, Integers
from pushfold.equity.cache import cached
from pushfold.preflop.corrections import Correction
from pushfold.preflop.flop_edges import FlopPots, with_chips
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.games import MOST_BETTING, MOST_SEATS, Flop, SolvedFlop, order_of_play
from pushfold.preflop.flops.network import shipped_network
from pushfold.preflop.game import Game
from pushfold.preflop.model import Model
from pushfold.preflop.showdowns import two_way_equities
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import losses
from pushfold.progress import track

_SEED = 2**31  # not one that the judge is given
# By the seats that can bet: the share of the network's doubt that a solve corrects, measured as
# what two solves on different boards agree on. Three leave more noise, and four take too long.
_CORRECTED = (0, 0, 0.55, 0.4, 0)
_LEAST_PART = 0.3  # of the doubt over a move
_NOISIER = 1.5  # than its deals say, since they share their boards and one strategy
_PATTERNS = 8  # of the network's, that a solve corrects
_USUAL_LINES = 130  # of betting, in a pot of two. Half its work goes on those, and half on dealing.


_kept_flop = lru_cache(maxsize=64)(Flop)  # each pass asks how large the same pots' trees are


@cache
def _boards() -> Integers:
    """A `bucket_table` of a quarter of the flops."""

    def count() -> Integers:
        return bucket_table(every_flop(np.random.default_rng(_SEED))[::4]).view("u4")

    return cached("flops", (comb(52, 3) // 4, len(COMBO_HAND), 1), count).view("u1")


def seats_betting(game: Game) -> Integers:
    """[terminal] how many can bet on its flop, or 0 if it is too crowded to be solved."""
    betting = with_chips(game.table, game.bets, game.showing).sum(axis=1)
    return np.where((betting <= MOST_BETTING) & (game.showing.sum(1) <= MOST_SEATS), betting, 0)


def unsure_pots(solved: Solved) -> list[int]:
    """The terminal nodes that are worth solving, the worthiest first."""
    game, settings, errors = solved.game, solved.settings, solved.model.flop_errors(solved.ranges)
    errors *= np.take(_CORRECTED, seats_betting(game))[:, None]
    doubts = _doubts(solved, errors)
    too_much = (
        settings.fresh_at if game.spot.payoffs.kind == "chips" else settings.fresh_with_prizes
    )
    is_costly = likely_losses(solved, doubts) > too_much * solved.limits[game.decision_of]
    asked = game.numbers[solved.asked]  # its values are read even where no choice is close
    is_costly |= (game.decision_of == asked) & (doubts > solved.errors[asked])
    # Each pot's part in the doubt over such a move.
    counts_for = is_costly * solved.judged[game.decision_of] / (doubts + 1e-9)
    parts = errors.max(axis=1) * solved.focus.bearing(counts_for)[game.ending]
    chosen: list[int] = []
    left = float(settings.fresh_pots)
    for terminal in np.argsort(-parts, kind="stable")[: 2 * settings.fresh_pots].tolist():
        if parts[terminal] > _LEAST_PART:
            work = (1 + len(_flop(game, terminal).tree.bets) / _USUAL_LINES) / 2
            if work <= left:
                chosen, left = [*chosen, terminal], left - work
    return chosen


def _doubts(solved: Solved, errors: Floats) -> Floats:
    """[move] the likely error of its value, from those of each [terminal, seat]."""
    game, squares = solved.game, solved.focus.shares[:, None] ** 2
    variances = np.zeros((game.move_count, game.table.seats))
    variances[game.ending] = errors**2
    for number in game.from_the_top[:0:-1]:
        moves = game.moves(number)
        variances[game.leading_to[number]] = (squares[moves] * variances[moves]).sum(axis=0)
    return np.sqrt(variances[np.arange(game.move_count), game.mover])


def likely_losses(solved: Solved, doubts: Floats) -> Floats:
    """[move] what is lost each time at a judged decision, if its value has such a normal error.

    A hand that is z deviations from changing its play loses 0.4 exp(-1.25 z - 0.35 z z) of one.
    """
    game, lost = solved.game, losses(solved.game, solved.played)
    seconds = -game.by_decision(np.where(lost > 0, -lost, -np.inf), most=True)
    moves, shares = solved.judged[game.decision_of], np.zeros(game.move_count)
    lost, held = lost[moves], HAND_CHANCE * solved.ranges[game.before[moves]] * game.is_free[moves]
    apart = (np.where(lost > 0, lost, seconds[moves]) / (doubts[moves, None] + 1e-9)).clip(max=10)
    turned = held * np.exp(-apart * (1.25 + 0.35 * apart))
    shares[moves] = turned.sum(axis=1) / (held.sum(axis=1) + 1e-300)
    return np.asarray(0.4 * doubts * shares)


def with_fresh_pots(solved: Solved, terminals: list[int]) -> Model:
    game, table, effort = solved.game, _boards(), solved.settings.fresh_effort

    def solve(terminal: int) -> Correction:
        again = len(solved.model.fresh.get(game.terminal_lines[terminal], ()))
        random = np.random.default_rng((_SEED, terminal, again))
        found, noises, overall = play_flop(solved, terminal, table, effort, random)
        pot = FlopPots(game.worth, game.bets[[terminal]], game.showing[[terminal]])
        held = solved.ranges[game.terminal_moves[terminal, pot.seats]]
        [edges], [means] = pot.edges(held, shipped_network())
        shipped, hands = edges[pot.seats[0].argsort()], game.hands_at(terminal, solved.ranges)
        return Correction(
            hands, _smoothed(found - shipped, noises, shipped, hands), overall - means
        )

    fresh = dict(solved.model.fresh)
    for terminal in track(terminals, "Solving the main flops", len(terminals)):
        line = game.terminal_lines[terminal]
        fresh[line] = (*fresh.get(line, ()), solve(terminal))
    return replace(solved.model, fresh=fresh)


def play_flop(
    solved: Solved,
    terminal: int,
    table: Integers,
    effort: tuple[int, int],
    random: np.random.Generator,
) -> tuple[Floats, Floats, Floats]:
    """[seat in the pot, hand] edges and their variances, and every seat's mean.

    `effort` is the deals on each of the `table`'s boards, to learn from and to value by, for two
    seats with chips.
    """
    game = solved.game
    flop = _flop(game, terminal)
    seats = list(flop.seats)
    lessons, tries = flop.shared_out(*effort)
    ranges = list(solved.ranges[game.terminal_moves[terminal, seats]])
    played = SolvedFlop(flop, ranges, game.spot.payoffs.worth, table, lessons, random)
    found = np.array([played.hand_edges(place, tries) for place in np.argsort(seats)])
    means = np.tensordot(played.endings(2 + tries // 4), played.edges)
    return found[:, 0], found[:, 2], means


def _flop(game: Game, terminal: int) -> Flop:
    seats = (seat for seat in order_of_play(game.table) if game.showing[terminal, seat])
    return _kept_flop(game.table, tuple(game.bets[terminal].tolist()), tuple(seats))


def _smoothed(errors: Floats, noises: Floats, edges: Floats, hands: Floats) -> Floats:
    """By least squares on a few terms, and then as much of the rest as is more than noise."""
    equities, smoothed = two_way_equities(hands[None])[0], np.empty_like(errors)
    for place, own in enumerate(hands):
        against = np.delete(equities, place, axis=0).mean(axis=0)
        terms = np.vstack(
            (shipped_network().patterns[:_PATTERNS], edges[place], against, against**2)
        ).T
        roots = np.sqrt(HAND_CHANCE + own)
        smoothed[place] = terms @ np.linalg.lstsq(terms * roots[:, None], errors[place] * roots)[0]
    true = ((errors - smoothed) ** 2 - _NOISIER * noises) @ HAND_CHANCE
    true = true.clip(0)[:, None]
    return np.asarray(smoothed + (errors - smoothed) * true / (true + _NOISIER * noises + 1e-30))
