"""The real game, to check the model by: real cards for every seat, and the ranges played out.

It shares no approximation with the solver. Folded cards stay out of the deck, and ties split pots.
To measure a hand's gain at a decision, take the deals that come to it, give the seat that hand from
the cards that nobody else holds, and play out both actions.
"""

from dataclasses import dataclass

import numpy as np

from pushfold.cards import COMBO_CARDS, COMBO_HAND, HAND_COMBOS, Flags, Floats
from pushfold.equity.boards import board_tables
from pushfold.equity.kernels import on_all_cores
from pushfold.nash.dealer import Rules, Trials, play_deals
from pushfold.nash.finishes import Finishes, list_finishes
from pushfold.nash.limits import CLOSE, COMMON
from pushfold.nash.valuation import Valuation
from pushfold.progress import track

_GROUPS = 40  # independent runs, whose spread gives the standard errors
_BATCH = 100_000
_COMBOS = 6  # of each hand: suits are alike, and more would add little
_FEWEST = 2000  # deals that must come to a decision for it to be judged
_JUDGED_SHARE, _AMPLE = 0.08, 1_000_000  # of the deals, for any one decision


@dataclass(frozen=True)
class Errors:
    """Claimed less dealt gain, and NaN for what was not judged."""

    hand_errors: Floats  # [decision, hand]
    hand_std_errors: Floats
    gain_errors: Floats  # [decision] the mean over its hands
    gain_std_errors: Floats
    gain_rms: Floats  # [decision] their root mean square, less the part that is the deals' noise


@dataclass(frozen=True)
class Dealt(Errors):
    evs: Floats  # [seat]
    ev_std_errors: Floats


def deal_out(valuation: Valuation, deals: int, seed: int, rarest: float = 0.001) -> Dealt:
    """Decisions that are reached less often than `rarest` are not judged."""
    game = valuation.game
    reach = valuation.hand_reach.sum(axis=1)
    judged = (valuation.distances <= CLOSE) & (reach >= max(rarest, _FEWEST / deals))[:, None]
    finishes = list_finishes(game, base=3)
    # In a long run, no decision is judged more often than the least of the common ones.
    shares = np.minimum(
        1, np.clip(_AMPLE / deals, COMMON, _JUDGED_SHARE) / np.maximum(reach, 1e-12)
    )
    # The opener is judged on deals that do not depend on the hand that it was really dealt.
    opens = (game.seat_of == game.turns[-1])[:, None] & (game.spot.opening is not None)
    rules = _rules(valuation, finishes, 0, game.priors)
    counts, sums = _play(rules, judged & ~opens, shares, deals, (seed, 0))
    if (judged & opens).any():
        rules = _rules(valuation, finishes, 0, np.ones_like(game.priors))
        sums += _play(rules, judged & opens, shares, deals, (seed, 1))[1]
    worth = finishes.worth
    evs = worth @ counts / deals
    ev_std_errors = np.sqrt((worth - evs[:, None]) ** 2 @ counts / deals / max(deals - 1, 1))
    return Dealt(*_errors(valuation.gains, sums), evs, ev_std_errors)


def deal_to(valuation: Valuation, decision: int, deals: int, seed: int) -> Errors:
    """One decision alone, on so many deals that come to it. The rest are thrown in early."""
    game = valuation.game
    ranges = game.move_ranges(valuation.frequencies)[game.moves[decision]]
    ranges[game.seat_of[decision]] = 1
    judged = (valuation.distances <= CLOSE) & (np.arange(len(game.decisions)) == decision)[:, None]
    rules = _rules(valuation, list_finishes(game, base=3), decision, ranges)
    _, sums = _play(rules, judged, np.ones(len(judged)), deals, (seed, 2 + decision))
    return Errors(*_errors(valuation.gains, sums))


def _rules(valuation: Valuation, finishes: Finishes, start: int, ranges: Floats) -> Rules:
    """For deals in which each seat holds its [seat, hand] range. The narrowest is dealt first."""
    game, ranges = valuation.game, (ranges / ranges.max(axis=1, keepdims=True)).round(8)
    dealing = np.array(sorted(game.live, key=lambda seat: ranges[seat] @ HAND_COMBOS))
    return Rules(
        start,
        dealing,
        ranges[[seat for seat in dealing if ranges[seat].min() < 1]],
        COMBO_CARDS[ranges[dealing[0], COMBO_HAND] > 0],
        game.children,
        game.seat_of,
        valuation.frequencies,
        game.showing,
        finishes,
    )


def _play(
    rules: Rules, judged: Flags, shares: Floats, deals: int, seed: tuple[int, int]
) -> tuple[Floats, Floats]:
    """How often each finish came, and [group, (deals, gains), decision, hand] sums."""
    tables = board_tables()
    tried = np.arange(_COMBOS) < HAND_COMBOS[:, None]
    decisions, hands, combos = np.nonzero(judged[..., None] & tried)
    firsts = np.searchsorted(decisions, np.arange(len(judged) + 1))
    holes = tables.holes[hands, combos]
    trials = Trials(firsts, hands.astype(np.uint8), holes, shares * judged.any(axis=1))
    batch = min(_BATCH, -(-deals // _GROUPS))
    starts = range(0, deals, batch)

    def play(start: int) -> tuple[Floats, Floats]:
        counts, sums = np.zeros(rules.finishes.starts[-1]), np.zeros((2, len(hands)), np.float32)
        random = np.random.default_rng((*seed, start))
        play_deals(rules, trials, tables, random, min(batch, deals - start), counts, sums)
        return counts, sums

    counts, by_trial = np.zeros(rules.finishes.starts[-1]), np.zeros((_GROUPS, 2, len(hands)))
    for number, found in enumerate(track(on_all_cores(play, starts), "Dealing", len(starts))):
        counts += found[0]
        by_trial[number % _GROUPS] += found[1]
    sums = np.zeros((_GROUPS, 2, *judged.shape))
    for combo in range(_COMBOS):
        some = combos == combo
        sums[..., decisions[some], hands[some]] += by_trial[..., some]
    return counts, sums


def _errors(claimed: Floats, sums: Floats) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    deals, gains = sums[:, 0], sums[:, 1]
    met = np.asarray((deals > 0).all(axis=0))
    total = np.where(met, deals.sum(axis=0), np.nan)
    dealt = gains.sum(axis=0) / total
    # Each group's part in a ratio's error, scaled so that their squares sum to its variance.
    parts = (gains - deals * dealt) / total * np.sqrt(_GROUPS / (_GROUPS - 1))
    errors, variances = claimed - dealt, (parts**2).sum(axis=0)
    hands = np.where(met.any(axis=1), met.sum(axis=1), np.nan)
    mean_std_errors = np.sqrt(((np.nansum(parts, axis=2) / hands) ** 2).sum(axis=0))
    rms = np.sqrt(np.maximum(np.nansum(errors**2 - variances, axis=1) / hands, 0))
    return errors, np.sqrt(variances), np.nansum(errors, axis=1) / hands, mean_std_errors, rms
