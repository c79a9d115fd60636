"""The kernel of `simulation`: shuffle, deal, and play each hand to its end."""

from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.boards import BoardTables
from pushfold.equity.kernels import kernel
from pushfold.nash.finishes import Finishes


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
    holes, hands, strengths = np.zeros((3, 9), np.int64)
    deck, decisions, cards = np.arange(52), len(seat_of), 2 * len(dealing) + 5
    ours, gains = np.empty(1326, np.int32), np.empty(1326, np.float32)
    marks, credit, chosen = np.empty(17, np.int64), random.random(decisions), len(kept)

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
