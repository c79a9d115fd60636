"""What the opponents did before the flop, and the cards that can fairly be learnt from.

A seat's cards count only for its last turn, since a later one would have chosen among them. If that
left no more betting, it had no say in being shown. Otherwise it chose to stay for the showdown, and
the fit allows for that. Where a file gives a seat's cards whatever it does, they all count.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_BITS, COMBO_HAND, COMBO_OF_CARDS, Flags, Integers, read_cards
from pushfold.errors import InputError, quote
from pushfold.pool.turns import DEEPEST, Turns, describe, way_of
from pushfold.spot.betting import FOLD, ROUNDING, Betting
from pushfold.spot.payoffs.protocol import nothing_at_stake
from pushfold.spot.payoffs.summaries import Summary
from pushfold.spot.reading import DEEPEST_STACK
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds
from pushfold.study.histories.given import Given
from pushfold.study.histories.hand import Move
from pushfold.study.histories.lines import action_of, in_blinds, table_of
from pushfold.study.histories.reading import Found
from pushfold.study.histories.sites import OPEN_CARDS
from pushfold.study.histories.situations import Skip, find_hero
from pushfold.study.histories.stakes import played_for
from pushfold.study.histories.tournaments import tournaments_of

_LEAST_CHOICE = 1.5  # bb: with less, a seat has next to nothing to decide


class _Seen(NamedTuple):
    """One turn of `Observed`."""

    ways: int
    has_choice: bool
    absent: bool
    shown: int
    hands: int
    had_a_say: bool
    gone: int
    deals: int
    tournaments: int
    players: int
    hunts: bool


@dataclass(frozen=True)
class Observed:
    """By turn. Some are listed only because a later one needs them."""

    turns: Turns
    ways: Integers
    counted: Flags  # an opponent that was present, at a short stack
    absent: Flags
    shown: Integers  # what it held, or -1
    hands: Integers  # the same, or -1 if that is not to be learnt from
    had_a_say: Flags  # in showing it, by betting on after the flop
    gone: Integers  # a bit for each of the other cards that are known
    deals: Integers  # the number of its hand, as are the next two of theirs
    tournaments: Integers
    players: Integers
    hunts: Flags  # it could win a bounty whose size is not known
    names: dict[str, int]  # each player's number
    usual_seats: int  # the commonest, in the hands that have a turn
    usual_blinds: Blinds


def observe(
    found: Sequence[Found],
    summaries: Iterable[Summary],
    hero: str | None,
    player: str | None = None,
) -> Observed:
    """The hero's own turns are left out, unless the hero is the `player` that is wanted."""
    # Two players at one table each have their own view of a hand.
    deals = list({(f.hand.site, f.hand.id, f.hand.stacks): f for f in found[::-1]}.values())[::-1]
    absences, seen, names = _absences(deals), list[_Seen](), dict[str, int]()
    tournaments, numbers = (
        tournaments_of([f.hand for f in deals], summaries, Given()),
        dict[int, int](),
    )
    sizes, antes = Counter[int](), Counter[Blinds]()
    heroes = [find_hero(each.hand, hero) for each in deals]
    if hero is not None and all(isinstance(seat, Skip) for seat in heroes):
        raise unknown_player("hero", hero, deals)

    def tables() -> Iterator[tuple[Spot, list[Betting]]]:
        for number, (deal, tournament) in enumerate(zip(deals, tournaments, strict=True)):
            hand = tournament.with_bounties(deal.hand)
            if min(hand.stacks) > (DEEPEST + 1) * hand.stakes.big_blind:
                continue
            stakes, turns = played_for(hand, tournament, Given()), list(_replayed(deal))
            if not isinstance(own := heroes[number], Skip) and hand.names[own] != player:
                turns = [turn for turn in turns if turn[0].seat != own]
            if isinstance(stakes, Skip) or not turns:
                continue
            spot, shown = Spot(turns[0][0].table, stakes.payoffs), deal.betting.shown
            if stakes.has_prizes and nothing_at_stake(spot.payoffs, spot.stacks):
                continue
            known, says = _bits(shown), _showdown(deal)
            always = set(shown) if _shows_all(deal) else hand.cards.keys() & {own}
            last = {state.seat: state for state, _ in turns}
            for state, way in turns:
                seat, bets = state.seat, state.table.all_in_bets
                held = int(COMBO_HAND[_combo(shown[seat])]) if seat in shown else -1
                counts = seat in always or (seat in says and last[state.seat] is state)
                seen.append(
                    _Seen(
                        way,
                        state.effective >= _LEAST_CHOICE,
                        seat in absences[number],
                        held,
                        held if counts else -1,
                        seat not in always and says.get(seat, False),
                        sum(bits for other, bits in known.items() if other != seat),
                        number,
                        numbers.setdefault(id(tournament), len(numbers)),
                        names.setdefault(hand.names[seat], len(names)),
                        stakes.unpriced_bounty
                        and any(bets[other] < state.stack for other in state.entered),
                    )
                )
            blinds = spot.table.blinds
            sizes[spot.table.seats] += 1
            antes[Blinds(ante=round(blinds.ante * 40) / 40, bb_ante=round(blinds.bb_ante, 1))] += 1
            yield spot, [state for state, _ in turns]

    listed = tables()
    if (first := next(listed, None)) is None:
        raise no_decisions()
    turns = describe(chain([first], listed))
    columns = dict(zip(_Seen._fields, map(np.array, zip(*seen, strict=True)), strict=True))
    is_short = columns.pop("has_choice") & (turns.stacks <= DEEPEST + ROUNDING)
    columns["absent"] &= is_short
    return Observed(
        turns,
        counted=is_short & ~columns["absent"],
        names=names,
        usual_seats=sizes.most_common(1)[0][0],
        usual_blinds=antes.most_common(1)[0][0],
        **columns,
    )


def no_decisions(whose: str = "an opponent") -> InputError:
    return InputError(
        f"The files have no decision by {whose} at {DEEPEST:g} bb or less, so there is nothing to "
        "learn from. Add hands from later in a tournament."
    )


def unknown_player(role: str, name: str, deals: Iterable[Found]) -> InputError:
    counts = Counter(each for deal in deals for each in deal.hand.names)
    like = get_close_matches(name, counts, 1) or [counts.most_common(1)[0][0]]
    return InputError(
        f"The {role} {quote(name)} is in none of the hands. Write the name as the files do, such "
        f"as {quote(like[0])}."
    )


def _replayed(deal: Found) -> Iterator[tuple[Betting, int]]:
    """Each turn and its `Way`, for as long as the betting is one that the solvers know."""
    hand, plays = deal.hand, deal.betting.plays
    if max(hand.stacks) > DEEPEST_STACK * hand.stakes.big_blind or not plays:
        return
    if plays[0].move is Move.STRADDLE:
        return
    betting = Betting.start(table_of(hand))
    for play in plays:
        if not betting.has_chips(play.seat):
            continue
        if betting.is_over or betting.seat != play.seat:
            return
        is_free = betting.to_call < ROUNDING
        action = action_of(betting, play, in_blinds(hand, play))
        yield betting, way_of(betting, betting.stay_out if is_free and action == FOLD else action)
        betting = betting.after(action)


def _shows_all(deal: Found) -> bool:
    return deal.hand.site in OPEN_CARDS and len(deal.betting.shown) == len(deal.hand.stacks)


def _showdown(deal: Found) -> dict[int, bool]:
    """For each seat that was shown at one, whether it could have folded after the flop."""
    shown, most = deal.betting.shown, deal.betting.all_in_bets
    last = {play.seat: play for play in deal.betting.plays}
    live = {
        seat for seat in range(len(most)) if seat not in last or last[seat].move is not Move.FOLD
    }
    with_chips = {seat for seat in live if seat in last and last[seat].bet < most[seat]}
    bets_on = with_chips if len(with_chips) > 1 else set()
    # Cards that are shown unasked, or while a loser's stay hidden, are a choice of another kind.
    if len(live & shown.keys()) < 2 or not live - bets_on <= shown.keys():
        return {}
    return {seat: seat in bets_on for seat in live & shown.keys()}


def _absences(deals: Sequence[Found]) -> list[set[int]]:
    """For each hand, the seats that were not there.

    Some sites do not say. But nobody who is present folds with nothing to call, so that marks the
    whole run of folds that it is in.
    """
    absent = [{*deal.hand.away, *deal.hand.timed_out} for deal in deals]
    firsts = defaultdict(list)  # by player: the hand, the seat, and if it folded, and for free
    for number, deal in enumerate(deals):
        hand, level, acted = deal.hand, deal.hand.stakes.big_blind, set[int]()
        for seat, move, bet in deal.betting.plays:
            if seat not in acted:
                is_free = seat == len(hand.names) - 1 and level == hand.stakes.big_blind
                # A site that names players by their seats gives no runs.
                player = (hand.tournament, hand.names[seat], hand.site in OPEN_CARDS and number)
                firsts[player].append((move is Move.FOLD, is_free, number, seat))
            acted.add(seat)
            level = max(level, bet)
    for turns in firsts.values():
        for folds, grouped in groupby(turns, key=itemgetter(0)):
            run = list(grouped)
            for *_, number, seat in run if folds and any(map(itemgetter(1), run)) else ():
                absent[number].add(seat)
    return absent


@cache
def _combo(cards: str) -> int:
    return int(COMBO_OF_CARDS[read_cards(cards, "hand")])


def _bits(shown: dict[int, str]) -> dict[int, int]:
    return {seat: int(COMBO_BITS[_combo(cards)]) for seat, cards in shown.items()}
