"""One seat's payoff at a showdown, with many hands at once, over seeded deals.

The other hands are drawn from their ranges until no card is held twice. Most of the luck is in the
board, so each draw is played on a whole block of boards, side by side in the processor's vectors.
A board that holds one of the players' cards counts for nothing.

On each board our payoff is a staircase in our own strength, with a step wherever we pass the best
of the seats in some pot. Ties go by lot, which in chips is the same as sharing the pot. So a
draw is played in four steps, as `_play_draw` shows:

1. rank the others' hands on each board;
2. list the combos of ours that their cards leave free;
3. for each step of the staircase, find the strength that climbs it on each board, and its height;
4. for each of our combos, add up the heights on the boards where it is that strong.

Sums are whole numbers, so that they are the same on any number of cores.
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
from pushfold.equity.kernels import inlined, kernel, on_stack
from pushfold.nash.full.residual import TRAITS, Residual
from pushfold.spot.positions import MOST_SEATS

DRAWS_PER_VISIT = 3  # to a block
SLOTS = 2048  # a range is drawn from a list this long, in which each hand has its share
ONE, WHOLE = 2**22, 2**13  # in the sums: a weight of 1, and a residual of 1
_MOST = 2**15 // BLOCK - 2  # for one board, so that a block's sum fits 16 bits
_BOARDS, _WEIGHT, _PAYOFF = range(3)  # the rows of the sums
_MOST_TRIES = 300  # for a draw: some ranges can hardly be dealt together
_LOT_BITS = 15
_LOTS = (1 << _LOT_BITS) - 1
_PLACES = MOST_SEATS + 1  # with the floor
_BY_PLACE, _BY_TRAIT, _BY_CARD = _PLACES * BLOCK, TRAITS * BLOCK, 52 * BLOCK
_TURNS = (FIRST_COMBO + np.arange(12)[:, None] % HAND_COMBOS).astype(np.uint16)  # [turn, hand]
_CARDS, _HANDS = COMBO_CARDS.astype(np.uint8), COMBO_HAND.astype(np.uint8)


class MultiwayPots(NamedTuple):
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


class _Block(NamedTuple):
    """The boards that are played side by side."""

    cards: Integers  # [board, 5]
    strengths: Integers  # [combo, board]; 0 where they share a card
    now: Floats  # [board] its weight in the showdown being dealt
    before: Floats


class _Draw(NamedTuple):
    """The other seats' hands on a block. A key is a strength, with a lot under it for ties."""

    held: Integers  # [place] combos
    lots: Integers  # [place]
    weights: Floats  # [board] the deal's, in whole units; 0 if the board holds one of their cards
    finishes: Integers  # [board] if we are the weakest
    best_keys: Integers  # [place, board] of the others from that place on
    free_combos: Integers  # ours, that the others leave
    free_entries: Integers  # which of `MultiwayPots.hands` each is


class _Step(NamedTuple):
    """One step of the staircase, by board."""

    bars: Integers  # the strength to beat
    heights: Integers  # times the deal's weight
    below: Floats  # the payoff under it
    above: Floats


class _ResidualTerms(NamedTuple):
    """A deal's residual is the sum of a part for each of our two cards. See `Residual`."""

    board_traits: Floats  # [trait, board] over the usual
    board_pulls: Floats  # [trait, board] the Hessian times those
    of_board: Floats  # [board] what the board adds whoever holds what
    parts: Integers  # [our card, board], in `WHOLE`s


@kernel
def add_deals(
    pots: MultiwayPots,
    residual: Residual,
    number: int,
    period: int,
    boards: Integers,
    strengths: Integers,
    sums: Integers,
) -> None:
    """Make the visits to block `number` of `period`, with its [combo, board] `strengths`.

    Add to [(boards left by the others, weight, weight x payoff), one of `hands`] `sums`. If the
    `residual` has rows, each deal's weight is multiplied by it.
    """
    # These three are not on the stack, since vectors look up tables slowly.
    above, now, before = np.empty((3, BLOCK), np.float32)
    block = _Block(boards, strengths, now, before)
    draw, step, terms = _new_draw(), _new_step(above), _new_terms()
    for row in range(len(pots.sizes)):
        first, end = pots.visits[row, 0], pots.visits[row, 1]
        visit = first + (number - first & period - 1)
        if visit >= end:
            continue
        limits = _weigh_boards(pots, row, block)
        if len(residual.usual):
            _count_board_traits(pots, residual, row, block, terms)
        counter = pots.seeds[row] + (visit << 24)
        draws = ((end - visit - 1) // period + 1) * DRAWS_PER_VISIT
        for _ in range(_MOST_TRIES * draws):
            counter += _PLACES
            used = _draw_others(pots, row, counter, draw)
            if used:
                if len(residual.usual):
                    _share_residual(pots, residual, row, draw, terms)
                luck = _mixed(counter + MOST_SEATS)
                _play_draw(pots, residual, row, block, limits, used, luck, draw, step, terms, sums)
                draws -= 1
                if not draws:
                    break


@inlined
def _play_draw(
    pots: MultiwayPots,
    residual: Residual,
    row: int,
    block: _Block,
    limits: tuple[np.float32, np.float32],
    used: int,
    luck: int,
    draw: _Draw,
    step: _Step,
    terms: _ResidualTerms,
    sums: Integers,
) -> None:
    """`used` is the others' cards, and `luck` is random bits for our suits, lot and rounding."""
    size, (now, before) = pots.sizes[row], _weigh_others(pots, row, draw)
    # The unit is chosen so that the heaviest deal of the block still fits 16 bits.
    unit = int((abs(now - before) * limits[0] + before * limits[1]) * (ONE / _MOST)) + 1
    in_units = np.float32(ONE / unit)
    left = _rank_others(size, pots.own[row], now * in_units, before * in_units, block, draw)
    suits = np.uint64((luck >> 31) * 12 >> 32)
    count = _list_ours(pots, row, suits, used, int(left * now * ONE), draw, sums)
    dither = np.float32((luck & 1023) / 1024)  # rounding at random keeps sums fair
    for board in range(BLOCK):  # the weights alone are a step that every strength climbs
        step.heights[board] = np.floor(draw.weights[board] + dither)
        step.bars[board], step.below[board] = 0, 0
    for place in range(size + 1, -1, -1):
        if place <= size:
            if not pots.steps[row] >> place & 1:
                continue
            _measure_step(pots, row, place, np.int32(luck >> 11 & _LOTS), dither, draw, step)
        kind = _PAYOFF if place <= size else _WEIGHT
        if len(residual.usual):
            _add_step_by_residual(block.strengths, count, draw, step, terms, unit, sums, kind)
        else:
            _add_step(block.strengths, count, draw, step, unit, sums, kind)


@inlined
def _weigh_boards(pots: MultiwayPots, row: int, block: _Block) -> tuple[np.float32, np.float32]:
    """Returns the largest weight now, and the largest change."""
    by_rank, offset = pots.card_weights, pots.offsets[row]
    heaviest, furthest = np.float32(0), np.float32(0)
    for board in range(BLOCK):
        now, before = np.float32(1), np.float32(1)
        for place in range(5):
            rank = block.cards[board, place] >> 2
            now, before = now * by_rank[row, rank, 0], before * by_rank[row, rank, 1]
        block.now[board], block.before[board] = now - offset, before - offset
        heaviest, furthest = max(heaviest, abs(now - offset)), max(furthest, abs(now - before))
    return heaviest, furthest


@inlined
def _draw_others(pots: MultiwayPots, row: int, counter: int, draw: _Draw) -> int:
    """Their cards, or 0 if they clashed."""
    used, clash = 0, 0
    for place in range(pots.sizes[row]):
        if place != pots.own[row]:
            random = _mixed(counter + place)
            hand = pots.slots[pots.ranges[row, place], np.uint64(random & SLOTS - 1)]
            combo = _TURNS[np.uint64((random >> 31) * 12 >> 32), hand]
            draw.held[place], draw.lots[place] = combo, random >> 11 & _LOTS
            used, clash = used | COMBO_BITS[combo], clash | used & COMBO_BITS[combo]
    return 0 if clash else used


@inlined
def _weigh_others(pots: MultiwayPots, row: int, draw: _Draw) -> tuple[np.float32, np.float32]:
    now, before = np.float32(1), np.float32(1)
    for place in range(pots.sizes[row]):
        if place != pots.own[row]:
            now *= pots.hand_weights[pots.ranges[row, place], _HANDS[draw.held[place]], 0]
            before *= pots.hand_weights[pots.ranges[row, place], _HANDS[draw.held[place]], 1]
    return now, before


@inlined
def _rank_others(
    size: int, own: int, now: np.float32, before: np.float32, block: _Block, draw: _Draw
) -> int:
    """Returns how many boards their cards leave."""
    best = carray(on_stack(BLOCK, np.int32), BLOCK)
    live = carray(on_stack(BLOCK, np.int16), BLOCK)
    for board in range(BLOCK):
        best[board], draw.best_keys[size, board], draw.finishes[board], live[board] = 0, 0, 0, 1
    for place in range(size - 1, -1, -1):
        combo, lot = draw.held[place], draw.lots[place]
        digit = np.uint32((place < size - 1) << place)
        if place != own:
            for board in range(BLOCK):
                strength = block.strengths[combo, board]
                key = np.int32(strength << _LOT_BITS | lot)
                draw.finishes[board] |= digit * np.uint32(key > best[board])
                best[board], live[board] = max(key, best[board]), min(strength, live[board])
        for board in range(BLOCK):
            draw.best_keys[place, board] = best[board]
    left = np.int16(0)
    for board in range(BLOCK):
        weight = now * block.now[board] - before * block.before[board]
        draw.weights[board] = weight * np.float32(live[board])
        left = np.int16(left + live[board])
    return int(left)


@inlined
def _list_ours(
    pots: MultiwayPots,
    row: int,
    suits: np.uint64,
    used: int,
    left: int,
    draw: _Draw,
    sums: Integers,
) -> int:
    """One combo of each hand, if it is free. Returns how many are."""
    count = np.uint64(0)
    for entry in range(np.uint64(pots.hand_starts[row]), np.uint64(pots.hand_starts[row + 1])):
        combo = _TURNS[suits, pots.hands[entry]]
        free = COMBO_BITS[combo] & used == 0
        draw.free_combos[count], draw.free_entries[count] = combo, entry
        sums[_BOARDS, entry] += left * free
        count += np.uint64(free)
    return int(count)


@inlined
def _measure_step(
    pots: MultiwayPots,
    row: int,
    place: int,
    our_lot: np.int32,
    dither: np.float32,
    draw: _Draw,
    step: _Step,
) -> None:
    """Passing a place sets our digit and clears those between. Place `size` is the floor."""
    size, own, start = pots.sizes[row], pots.own[row], np.uint64(pots.worth_starts[row])
    ours = np.uint32((place <= own < size - 1) << own)
    kept = np.uint32(~((1 << own) - (1 << place)) if place < own < size else -1)
    for board in range(BLOCK):
        step.above[board] = pots.worth[start + np.uint64(draw.finishes[board] & kept | ours)]
    for board in range(BLOCK):
        rise = step.above[board] - step.below[board]
        step.heights[board] = np.floor(draw.weights[board] * rise + dither)
        bar = np.int32(draw.best_keys[place, board] - our_lot) >> _LOT_BITS
        step.bars[board] = bar if bar > 0 else 0
        step.below[board] = step.above[board]


@inlined
def _add_step(
    strengths: Integers, count: int, draw: _Draw, step: _Step, unit: int, sums: Integers, kind: int
) -> None:
    for n in range(count):
        combo, total = draw.free_combos[n], np.int16(0)
        for board in range(BLOCK):
            climbs = strengths[combo, board] > step.bars[board]
            total = np.int16(total + step.heights[board] * climbs)
        sums[kind, draw.free_entries[n]] += total * unit


@inlined
def _add_step_by_residual(
    strengths: Integers,
    count: int,
    draw: _Draw,
    step: _Step,
    terms: _ResidualTerms,
    unit: int,
    sums: Integers,
    kind: int,
) -> None:
    for n in range(count):
        combo, total = draw.free_combos[n], np.int32(0)
        high, low = _CARDS[combo, 0], _CARDS[combo, 1]
        for board in range(BLOCK):
            part = np.int16(terms.parts[high, board] + terms.parts[low, board])
            height = np.int16(step.heights[board] * (strengths[combo, board] > step.bars[board]))
            total = np.int32(total + height * part)
        sums[kind, draw.free_entries[n]] += total * unit


@inlined
def _count_board_traits(
    pots: MultiwayPots, residual: Residual, row: int, block: _Block, terms: _ResidualTerms
) -> None:
    traits, pulls = terms.board_traits, terms.board_pulls
    for trait in range(TRAITS):
        for board in range(BLOCK):
            traits[trait, board], pulls[trait, board] = -residual.usual[row, trait], 0
    for board in range(BLOCK):
        linear = np.float32(-4)
        for place in range(5):
            card = block.cards[board, place]
            traits[card >> 2, board] += 1
            traits[13 + (card & 3), board] += 1
            linear += pots.card_weights[row, card >> 2, 0]
        terms.of_board[board] = residual.is_linear[row] * (1 - linear / block.now[board])
    for trait in range(TRAITS):
        for other in range(13) if trait < 13 else range(trait, trait + 1):
            for board in range(BLOCK):
                pulls[trait, board] += residual.hessian[row, trait, other] * traits[other, board]


@inlined
def _share_residual(
    pots: MultiwayPots, residual: Residual, row: int, draw: _Draw, terms: _ResidualTerms
) -> None:
    """Fill in `parts`. What does not depend on our cards is shared between the two."""
    traits, pulls = terms.board_traits, terms.board_pulls
    theirs = carray(on_stack(TRAITS, np.float32), TRAITS)
    their_pulls = carray(on_stack(TRAITS, np.float32), TRAITS)
    shared = carray(on_stack(BLOCK, np.float32), BLOCK)
    half, whole = np.float32(0.5), np.float32(WHOLE)
    for trait in range(TRAITS):
        theirs[trait], their_pulls[trait] = 0, 0
    for place in range(pots.sizes[row]):
        for n in range(2 * (place != pots.own[row])):
            card = _CARDS[draw.held[place], n]
            for counted in (np.uint64(card >> 2), np.uint64(13 + (card & 3))):
                theirs[counted] += 1
                for trait in range(TRAITS):
                    their_pulls[trait] += residual.hessian[row, counted, trait]
    for board in range(BLOCK):
        shared[board] = terms.of_board[board] - residual.means[row]
    for trait in range(TRAITS):
        slope = residual.gradient[row, trait]
        for board in range(BLOCK):
            pull = pulls[trait, board] + their_pulls[trait]
            shared[board] += (traits[trait, board] + theirs[trait]) * (slope + half * pull)
    for card in range(52):
        rank, suit = card >> 2, 13 + (card & 3)
        pull = their_pulls[rank] + their_pulls[suit]
        for board in range(BLOCK):
            part = half * shared[board] + pull + pulls[rank, board] + pulls[suit, board]
            terms.parts[card, board] = max(-whole, min(whole * part, whole))


@inlined
def _new_draw() -> _Draw:
    return _Draw(
        carray(on_stack(MOST_SEATS, np.uint64), MOST_SEATS),
        carray(on_stack(MOST_SEATS, np.int32), MOST_SEATS),
        carray(on_stack(BLOCK, np.float32), BLOCK),
        carray(on_stack(BLOCK, np.uint32), BLOCK),
        carray(on_stack(_BY_PLACE, np.int32), (_PLACES, BLOCK)),
        carray(on_stack(170, np.uint64), 170),
        carray(on_stack(170, np.uint64), 170),
    )


@inlined
def _new_step(above: Floats) -> _Step:
    return _Step(
        carray(on_stack(BLOCK, np.int16), BLOCK),
        carray(on_stack(BLOCK, np.int16), BLOCK),
        carray(on_stack(BLOCK, np.float32), BLOCK),
        above,
    )


@inlined
def _new_terms() -> _ResidualTerms:
    return _ResidualTerms(
        carray(on_stack(_BY_TRAIT, np.float32), (TRAITS, BLOCK)),
        carray(on_stack(_BY_TRAIT, np.float32), (TRAITS, BLOCK)),
        carray(on_stack(BLOCK, np.float32), BLOCK),
        carray(on_stack(_BY_CARD, np.int16), (52, BLOCK)),
    )


@kernel
def _mixed(counter: int) -> int:
    """63 random bits for each counter, by SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits = np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(1))  # type: ignore[return-value]
