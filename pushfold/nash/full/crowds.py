"""One seat's payoff at a showdown, with many hands at once, over seeded deals.

The other hands are drawn from their ranges until no card is held twice. Most of the luck is in the
board, so each draw is played on a whole block of boards, side by side in the processor's vectors.
A board that holds one of the players' cards counts for nothing.

On each board our payoff is a staircase in our own strength, with a step wherever we pass the best
of the seats in some pot. Ties go by lot, which in chips is the same as sharing the pot.
"""

from typing import NamedTuple

import numpy as np
from numba import carray

from pushfold.cards import (
    COMBO_BITS,
    COMBO_CARDS,
    COMBO_HAND,
    FIRST_COMBO,
    HAND_COMBOS,
    Floats,
    Integers,
)
from pushfold.equity.board_sample import BLOCK
from pushfold.equity.kernels import kernel, on_stack
from pushfold.nash.full.remainder import TRAITS, Remainder

DRAWS_PER_VISIT = 3  # to a block
SLOTS = 2048  # a range is drawn from a list this long, in which each hand has its share
ONE, WHOLE = 2**22, 2**13  # in the sums: a weight of 1, and a remainder of 1
_MOST = 2**15 // BLOCK - 2  # for one board, so that a block's sum fits 16 bits
_MOST_TRIES = 300  # for a draw: some ranges can hardly be dealt together
_LOT_BITS = 15
_LOTS = (1 << _LOT_BITS) - 1
_BY_PLACE, _BY_TRAIT, _BY_CARD = 10 * BLOCK, TRAITS * BLOCK, 52 * BLOCK
_TURNS = (FIRST_COMBO + np.arange(12)[:, None] % HAND_COMBOS).astype(np.uint16)  # [turn, hand]
_CARDS, _HANDS = COMBO_CARDS.astype(np.uint8), COMBO_HAND.astype(np.uint8)


class Crowds(NamedTuple):
    """Many showdowns, each as one seat sees it. Places are those of `Finishes.lineups`.

    A deal has a weight now and a weight before, and what is summed is the difference. Each is the
    product of the others' `hand_weights`, times that of the board's `card_weights` less an offset.
    """

    sizes: Integers  # [row] the seats that show down
    own: Integers  # [row] our place, or any past the end if we have folded
    ranges: Integers  # [row, place] which of `slots`
    slots: Integers  # [range, slot] hands
    hand_weights: Floats  # [range, hand, (now, before)]
    card_weights: Floats  # [row, rank, (now, before)]
    offsets: Floats  # [row]
    worth_starts: Integers  # [row] where its part of `worth` starts
    worth: Floats  # our payoff at each finish, from 0 to 1
    steps: Integers  # [row] a bit for each place at which the staircase has a step
    hand_starts: Integers
    hands: Integers  # ours
    visits: Integers  # [row, (first, one past the last)]: visit n is to block n, and so on round
    seeds: Integers  # [row]


@kernel
def add_deals(
    crowds: Crowds,
    remainder: Remainder,
    block: int,
    period: int,
    boards: Integers,
    strengths: Integers,
    sums: Integers,
) -> None:
    """Make the visits to one block of `period`, with its [combo, board] `strengths`.

    Add to [(boards left by the others, weight, weight x payoff), one of `hands`] `sums`. If the
    `remainder` has rows, each deal's weight is multiplied by it.
    """
    sizes, owns, ranges, slots, hand_weights, card_weights, offsets = crowds[:7]
    worth_starts, worth, steps, hand_starts, hands, visits, seeds = crowds[7:]
    usual, slopes, curves, means, is_linear = remainder
    dealt = carray(on_stack(BLOCK, np.float32), BLOCK)  # by board, the deal's weight in whole units
    below = carray(on_stack(BLOCK, np.float32), BLOCK)  # the payoff under the step
    bars = carray(on_stack(BLOCK, np.int16), BLOCK)  # the strength to beat for the step
    amounts = carray(on_stack(BLOCK, np.int16), BLOCK)  # its height, times the weight
    finishes = carray(on_stack(BLOCK, np.uint32), BLOCK)  # if we are the weakest
    best = carray(on_stack(BLOCK, np.int32), BLOCK)
    bests = carray(on_stack(_BY_PLACE, np.int32), (10, BLOCK))  # of the others, from a place on
    held = carray(on_stack(9, np.uint64), 9)  # [place] combos
    lots = carray(on_stack(9, np.int32), 9)
    combos = carray(on_stack(170, np.uint64), 170)  # ours, that the others leave free
    entries = carray(on_stack(170, np.uint64), 170)  # which of `hands` each is
    # Not on the stack, since vectors look up tables slowly.
    payoffs, weights_now, weights_before = np.empty((3, BLOCK), np.float32)

    def weigh_boards(row: int) -> tuple[np.float32, np.float32]:
        """Returns the largest weight now, and the largest change."""
        heaviest, furthest = np.float32(0), np.float32(0)
        for board in range(BLOCK):
            now, before = np.float32(1), np.float32(1)
            for place in range(5):
                rank = boards[board, place] >> 2
                now, before = now * card_weights[row, rank, 0], before * card_weights[row, rank, 1]
            weights_now[board], weights_before[board] = now - offsets[row], before - offsets[row]
            heaviest, furthest = (
                max(heaviest, abs(now - offsets[row])),
                max(furthest, abs(now - before)),
            )
        return heaviest, furthest

    def weigh_others(row: int) -> tuple[np.float32, np.float32]:
        now, before = np.float32(1), np.float32(1)
        for place in range(sizes[row]):
            if place != owns[row]:
                now *= hand_weights[ranges[row, place], _HANDS[held[place]], 0]
                before *= hand_weights[ranges[row, place], _HANDS[held[place]], 1]
        return now, before

    def draw_others(row: int, counter: int) -> int:
        """Their cards, or 0 if they clashed."""
        used, clash = 0, 0
        for place in range(sizes[row]):
            if place != owns[row]:
                random = _mixed(counter + place)
                hand = slots[ranges[row, place], np.uint64(random & SLOTS - 1)]
                combo = _TURNS[np.uint64((random >> 31) * 12 >> 32), hand]
                held[place], lots[place] = combo, random >> 11 & _LOTS
                used, clash = used | COMBO_BITS[combo], clash | used & COMBO_BITS[combo]
        return 0 if clash else used

    def rank_others(size: int, own: int, now: np.float32, before: np.float32) -> int:
        """By keys: a strength, and under it a lot. Returns how many boards they leave."""
        for board in range(BLOCK):
            best[board], bests[size, board], finishes[board], bars[board] = 0, 0, 0, 1
        for place in range(size - 1, -1, -1):
            combo, lot, digit = held[place], lots[place], np.uint32((place < size - 1) << place)
            if place != own:
                for board in range(BLOCK):
                    strength = strengths[combo, board]
                    key = np.int32(strength << _LOT_BITS | lot)
                    finishes[board] |= digit * np.uint32(key > best[board])
                    best[board], bars[board] = max(key, best[board]), min(strength, bars[board])
            for board in range(BLOCK):
                bests[place, board] = best[board]
        left = np.int16(0)
        for board in range(BLOCK):
            weight = now * weights_now[board] - before * weights_before[board]
            dealt[board] = weight * np.float32(bars[board])
            left = np.int16(left + bars[board])
        return int(left)

    def list_ours(row: int, turn: np.uint64, used: int, left: int) -> int:
        count = np.uint64(0)
        for entry in range(np.uint64(hand_starts[row]), np.uint64(hand_starts[row + 1])):
            combo = _TURNS[turn, hands[entry]]
            free = COMBO_BITS[combo] & used == 0
            combos[count], entries[count] = combo, entry
            sums[0, entry] += left * free
            count += np.uint64(free)
        return int(count)

    def measure_step(row: int, place: int, our_lot: np.int32, dither: np.float32) -> None:
        """Passing a place sets our digit and clears those between. Place `size` is the floor."""
        size, own, start = sizes[row], owns[row], np.uint64(worth_starts[row])
        ours = np.uint32((place <= own < size - 1) << own)
        kept = np.uint32(~((1 << own) - (1 << place)) if place < own < size else -1)
        for board in range(BLOCK):
            payoffs[board] = worth[start + np.uint64(finishes[board] & kept | ours)]
        for board in range(BLOCK):
            amounts[board] = np.floor(dealt[board] * (payoffs[board] - below[board]) + dither)
            bars[board] = max(np.int32(bests[place, board] - our_lot) >> _LOT_BITS, 0)
            below[board] = payoffs[board]

    def add_step(count: int, kind: int, unit: int) -> None:
        for n in range(count):
            combo, total = combos[n], np.int16(0)
            for board in range(BLOCK):
                total = np.int16(total + amounts[board] * (strengths[combo, board] > bars[board]))
            sums[kind, entries[n]] += total * unit

    # The remainder of a deal is the sum of a part for each of our two cards.
    extra = carray(on_stack(_BY_TRAIT, np.float32), (TRAITS, BLOCK))  # on the board, over the usual
    pulls = carray(on_stack(_BY_TRAIT, np.float32), (TRAITS, BLOCK))  # of those, on one more card
    theirs = carray(on_stack(TRAITS, np.float32), TRAITS)  # the same two for the others' cards
    their_pulls = carray(on_stack(TRAITS, np.float32), TRAITS)
    of_board = carray(on_stack(BLOCK, np.float32), BLOCK)
    of_rest = carray(on_stack(BLOCK, np.float32), BLOCK)  # the board and the others together
    parts = carray(on_stack(_BY_CARD, np.int16), (52, BLOCK))

    def count_boards(row: int) -> None:
        for trait in range(TRAITS):
            for board in range(BLOCK):
                extra[trait, board], pulls[trait, board] = -usual[row, trait], 0
        for board in range(BLOCK):
            linear = np.float32(-4)
            for place in range(5):
                card = boards[board, place]
                extra[card >> 2, board] += 1
                extra[13 + (card & 3), board] += 1
                linear += card_weights[row, card >> 2, 0]
            of_board[board] = is_linear[row] * (1 - linear / weights_now[board])
        for trait in range(TRAITS):
            for other in range(13) if trait < 13 else range(trait, trait + 1):
                for board in range(BLOCK):
                    pulls[trait, board] += curves[row, trait, other] * extra[other, board]

    def share_remainder(row: int) -> None:
        for trait in range(TRAITS):
            theirs[trait], their_pulls[trait] = 0, 0
        for place in range(sizes[row]):
            for n in range(2 * (place != owns[row])):
                card = _CARDS[held[place], n]
                for counted in (np.uint64(card >> 2), np.uint64(13 + (card & 3))):
                    theirs[counted] += 1
                    for trait in range(TRAITS):
                        their_pulls[trait] += curves[row, counted, trait]
        for board in range(BLOCK):
            of_rest[board] = of_board[board] - means[row]
        for trait in range(TRAITS):
            slope, half = slopes[row, trait], np.float32(0.5)
            for board in range(BLOCK):
                pull = pulls[trait, board] + their_pulls[trait]
                of_rest[board] += (extra[trait, board] + theirs[trait]) * (slope + half * pull)
        for card in range(52):
            rank, suit = card >> 2, 13 + (card & 3)
            pull, half, whole = (
                their_pulls[rank] + their_pulls[suit],
                np.float32(0.5),
                np.float32(WHOLE),
            )
            for board in range(BLOCK):
                part = half * of_rest[board] + pull + pulls[rank, board] + pulls[suit, board]
                parts[card, board] = max(-whole, min(whole * part, whole))

    def add_step_by_remainder(count: int, kind: int, unit: int) -> None:
        for n in range(count):
            combo, total = combos[n], np.int32(0)
            high, low = _CARDS[combo, 0], _CARDS[combo, 1]
            for board in range(BLOCK):
                part = np.int16(parts[high, board] + parts[low, board])
                amount = np.int16(amounts[board] * (strengths[combo, board] > bars[board]))
                total = np.int32(total + amount * part)
            sums[kind, entries[n]] += total * unit

    for row in range(len(sizes)):
        visit = visits[row, 0] + (block - visits[row, 0] & period - 1)
        if visit >= visits[row, 1]:
            continue
        heaviest, furthest = weigh_boards(row)
        if len(usual):
            count_boards(row)
        counter = seeds[row] + (visit << 24)
        draws = ((visits[row, 1] - visit - 1) // period + 1) * DRAWS_PER_VISIT
        for _ in range(_MOST_TRIES * draws):
            counter += 10
            used = draw_others(row, counter)
            if not used:
                continue
            (now, before), random = weigh_others(row), _mixed(counter + 9)
            unit = int((abs(now - before) * heaviest + before * furthest) * (ONE / _MOST)) + 1
            in_units = np.float32(ONE / unit)
            left = int(
                rank_others(sizes[row], owns[row], now * in_units, before * in_units) * now * ONE
            )
            count = list_ours(row, np.uint64((random >> 31) * 12 >> 32), used, left)
            if len(usual):
                share_remainder(row)
            dither = np.float32((random & 1023) / 1024)  # rounding at random keeps sums fair
            for board in range(BLOCK):
                amounts[board] = np.floor(dealt[board] + dither)
                bars[board], below[board] = 0, 0
            for place in range(sizes[row] + 1, -1, -1):  # first the weights alone
                kind = 1 if place > sizes[row] else 2
                if kind == 2:
                    if not steps[row] >> place & 1:
                        continue
                    measure_step(row, place, np.int32(random >> 11 & _LOTS), dither)
                if len(usual):
                    add_step_by_remainder(count, kind, unit)
                else:
                    add_step(count, kind, unit)
            draws -= 1
            if not draws:
                break


@kernel
def _mixed(counter: int) -> int:
    """63 random bits for each counter, by SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits = np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]
