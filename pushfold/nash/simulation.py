"""The real game, to check the model by: real cards for every seat, and the ranges played out.

It shares no approximation with the solver. Folded cards stay out of the deck, and ties split pots.
To measure a hand's gain at a decision, take the deals that come to it, give the seat that hand from
the cards that nobody else holds, and play out both actions.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_CARDS, COMBO_HAND, HAND_COMBOS, Flags, Floats, Integers
from pushfold.equity.boards import BoardTables, board_tables
from pushfold.equity.kernels import kernel, on_all_cores
from pushfold.nash.finishes import Finishes, list_finishes
from pushfold.nash.valuation import Valuation
from pushfold.progress import track
from pushfold.spot.accuracy import CLOSE, COMMON
from pushfold.spot.positions import MOST_SEATS

_GROUPS = 40  # independent runs, whose spread gives the standard errors
_BATCH = 100_000
_COMBOS = 6  # of each hand: suits are alike, and more would add little
_FEWEST = 2000  # deals that must come to a decision for it to be judged
_JUDGED_SHARE, _AMPLE = 0.08, 1_000_000  # of the deals, for any one decision


class Rules(NamedTuple):
    start: int  # the node to play from
    dealing: Integers  # the live seats, in the order that they are dealt
    kept: Floats  # [the first few of those, hand] how often a deal with that hand is kept
    firsts: Integers  # [n, 2] the combos that the first of them may be dealt
    children: Integers  # as in `Tree`
    seat_of: Integers
    frequencies: Floats
    showing: Flags
    finishes: Finishes  # in base 3


class Trials(NamedTuple):
    """The combos to try in the place of the seat's own, listed decision by decision."""

    starts: Integers  # [decision] its first trial, and at the end, the number of trials
    hands: Integers
    holes: Integers  # as in `BoardTables`
    shares: Floats  # [decision] the share of its deals on which to try them


@kernel
def play_deals(
    rules: Rules,
    trials: Trials,
    tables: BoardTables,
    random: np.random.Generator,
    deals: int,
    counts: Floats,
    sums: Floats,
) -> None:
    """Add to the `counts` of each finish, and to [(deals, gains), trial] `sums`."""
    start, dealing, kept, firsts, children, seat_of, frequencies, showing, finishes = rules
    steps, plain, flushes, bits, hand_of, _ = tables
    sizes, lineups, starts, worth = finishes
    holes, hands, strengths = np.zeros((3, MOST_SEATS), np.int64)
    deck, decisions, cards = np.arange(52), len(seat_of), 2 * len(dealing) + 5
    ours, gains = np.empty(1326, np.int32), np.empty(1326, np.float32)
    marks, credit, chosen = np.empty(2 * MOST_SEATS, np.int64), random.random(decisions), len(kept)

    def deal(first: int, last: int) -> None:
        luck = int(random.random() * 2**53)  # ample for six cards: each takes the top bits
        for dealt in range(first, last):
            luck *= 52 - dealt
            pick, luck = np.uint64(dealt + (luck >> 53)), luck & (1 << 53) - 1
            deck[dealt], deck[pick] = deck[pick], deck[dealt]

    def deal_first() -> None:
        combo = int(random.random() * len(firsts))
        for dealt in range(2):
            pick = dealt
            while deck[pick] != firsts[combo, dealt]:
                pick += 1
            deck[dealt], deck[pick] = deck[pick], deck[dealt]

    def happens(chance: float) -> bool:
        return bool(random.random() < chance if 0 < chance < 1 else chance > 0)

    def act(node: int) -> int:
        return 1 - happens(frequencies[node, hands[seat_of[node]]])

    def play_on(node: int) -> int:
        while node < decisions:
            node = children[node, act(node)]
        return node - decisions

    def finish(terminal: int) -> int:
        best, code = strengths[lineups[terminal, sizes[terminal] - 1]], 0
        for place in range(sizes[terminal] - 2, -1, -1):
            next_in = strengths[lineups[terminal, place]]
            code, best = 3 * code + (next_in > best) + (next_in >= best), max(best, next_in)
        return int(starts[terminal] + code)

    for _ in range(deals):
        turn = 0
        while turn < chosen:
            if turn:
                deal(2 * turn, 2 * turn + 2)
            else:
                deal_first()
            chance = kept[turn, hand_of[deck[2 * turn], deck[2 * turn + 1]]]
            turn = turn + 1 if happens(chance) else 0
        for first in range(2 * chosen, cards, 6):
            deal(first, min(first + 6, cards))
        board, row, suits, used = 0, 0, 0, 0
        for place in range(cards - 5, cards):
            card, lower = deck[place], 0
            for n in range(5):
                lower += deck[cards - 5 + n] < card
            board, suits = board | bits[card], suits + (1 << 16 * (card & 3))
            row += steps[lower, card >> 2]
        shift = 0  # to the mask of the suit that can make a flush, if there is one
        for suit in range(16, 64, 16):
            shift = suit if suits >> suit & 7 >= 3 else shift
        for n in range(len(dealing)):
            seat, first, second = dealing[n], deck[2 * n], deck[2 * n + 1]
            hands[seat], holes[seat] = hand_of[first, second], bits[first] | bits[second]
            flush = flushes[(board | holes[seat]) >> shift & 0x1FFF]
            strengths[seat], used = max(plain[row, hands[seat]], flush), used | holes[seat]

        node = start
        while node < decisions:
            credit[node] += trials.shares[node]
            if credit[node] >= 1:
                credit[node] -= 1
                seat, low, high = seat_of[node], trials.starts[node], trials.starts[node + 1]
                our_hands, our_holes = trials.hands[low:high], trials.holes[low:high]
                for n in range(high - low):
                    ours[n], gains[n] = plain[row, np.uint64(our_hands[n])], 0
                for n in range(high - low if suits >> shift & 7 >= 3 else 0):
                    flush = flushes[np.uint64((board | our_holes[n]) >> shift & 0x1FFF)]
                    ours[n] = max(ours[n], flush)
                # The gain changes with our strength only where that meets or passes a rival's.
                bold, meek = play_on(children[node, 0]), play_on(children[node, 1])
                marks[0], listed = 0, 1
                for rival in dealing:
                    if rival != seat and (showing[bold, rival] or showing[meek, rival]):
                        marks[listed], marks[listed + 1] = strengths[rival], strengths[rival] + 1
                        listed += 2
                _sort(marks, listed)
                really, below = strengths[seat], 0.0
                for step in range(listed):
                    strengths[seat] = marks[step]
                    gain = worth[seat, finish(bold)] - worth[seat, finish(meek)]
                    rise, bar, below = np.float32(gain - below), np.int32(marks[step]), gain
                    for n in range(high - low if rise else 0):
                        gains[n] += rise if ours[n] >= bar else np.float32(0)
                strengths[seat] = really
                taken, met, won = board | used ^ holes[seat], sums[0, low:high], sums[1, low:high]
                for n in range(high - low):
                    free = np.float32(our_holes[n] & taken == 0)
                    met[n] += free
                    won[n] += free * gains[n]
            node = children[node, act(node)]
        counts[finish(node - decisions)] += 1


@kernel
def _sort(values: Integers, count: int) -> None:
    for last in range(1, count):
        for n in range(last, 0, -1):
            values[n - 1], values[n] = min(values[n - 1], values[n]), max(values[n - 1], values[n])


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
