"""The hero's first decision in a hand, as push/fold sees it, or why it cannot be judged."""

from enum import StrEnum
from typing import NamedTuple

from pushfold.spot.decisions import Seats
from pushfold.spot.positions import MOST_SEATS
from pushfold.spot.reading import DEEPEST_STACK
from pushfold.study.histories.hand import Betting, Hand, Move, PlayedAction

COMMITTED = 0.8  # a bet of this share of all that a seat can lose leaves it no fold
LARGEST_OPEN = 5  # big blinds: the assumed ranges are those of an ordinary raise


class Skip(StrEnum):
    NO_HERO = "the hero is not dealt in"
    NO_CARDS = "the hero's cards are not shown"
    MANY_HEROES = "several seats' cards are shown: give --hero"
    NO_DECISION = "the hero had no decision"
    DEEP = "the effective stack is too deep"
    AWAY = "the hero was sitting out"
    TIMED_OUT = "the hero timed out"
    SMALL_RAISE = "the hero made a small raise"
    LIMP = "the hero limped"
    FLAT_CALL = "the hero called a raise, not all-in"
    CROWDED = "more than one seat was in the pot, not all-in"
    LARGE_OPEN = f"the open was over {LARGEST_OPEN} bb, not all-in"
    TEN_SEATS = "ten seats, and the solver holds nine"
    ODD_POSTS = "a straddle, or other posts outside the model"
    OTHER_TABLES = "--payouts, but other tables were still playing"
    NOTHING_AT_STAKE = "nothing was at stake: every place left pays the same"
    CHIPS_BEHIND = "the hero called with chips behind, and only all-in is priced"
    BOUNTY = "it turns on a bounty that cannot be priced"


class Situation(NamedTuple):
    hand: Hand
    hero: int
    effective_stack: float  # bb: the hero's, or the deepest still in the hand if that is less
    opening: PlayedAction | None  # the one raise or limp before the hero
    all_in: Seats  # those that chose it before the hero, or as good as
    went_all_in: bool
    counted_as_all_in: tuple[PlayedAction, ...]  # the hero's too: bets that left chips to play for
    kept_chips: bool  # the hero's did, and enough of them to fold later


def find_hero(hand: Hand, name: str | None) -> int | Skip:
    """The named seat, or else the one that was shown its cards."""
    if name is not None:
        return hand.names.index(name) if name in hand.names else Skip.NO_HERO
    if len(hand.cards) == 1:
        return next(iter(hand.cards))
    if not hand.cards:
        return Skip.NO_CARDS
    return hand.names.index("Hero") if "Hero" in hand.names else Skip.MANY_HEROES


def situation_of(hand: Hand, betting: Betting, hero: int, max_stack: float) -> Situation | Skip:
    if hero not in hand.cards:
        return Skip.NO_CARDS
    rivals = list(hand.stacks)
    for turn, own in enumerate(betting.plays):  # noqa: B007
        if own.seat == hero:
            break
        if own.move is Move.FOLD:
            rivals[own.seat] = 0
    else:
        return Skip.NO_DECISION
    rivals[hero] = 0
    effective = min(hand.stacks[hero], max(rivals)) / hand.stakes.big_blind
    if effective > max_stack:
        return Skip.DEEP
    if own.move in (Move.FOLD, Move.CHECK) and hero in hand.timed_out:
        return Skip.TIMED_OUT
    if own.move in (Move.FOLD, Move.CHECK) and hero in hand.away:
        return Skip.AWAY
    if not effective:
        return Skip.NO_DECISION
    if len(hand.stacks) > MOST_SEATS:
        return Skip.TEN_SEATS
    if _oddly_posted(hand, betting, turn):
        return Skip.ODD_POSTS
    return _in_the_model(hand, betting, turn, effective)


def _oddly_posted(hand: Hand, betting: Betting, turn: int) -> bool:
    stakes = hand.stakes
    # The model takes a short big blind's blind before its ante, and never folds an all-in.
    return (
        (stakes.bb_ante > 0 and betting.all_in_bets[-1] < stakes.big_blind)
        or max(hand.stacks) > DEEPEST_STACK * stakes.big_blind
        or any(
            move is Move.STRADDLE or (move is Move.FOLD and bet == betting.all_in_bets[seat])
            for seat, move, bet in betting.plays[: turn + 1]
        )
    )


def _in_the_model(hand: Hand, betting: Betting, turn: int, effective: float) -> Situation | Skip:
    limits, big_blind = betting.all_in_bets, hand.stakes.big_blind
    before, own = betting.plays[:turn], betting.plays[turn]
    live = set(range(len(limits)))
    opening, all_in, nearly, facing_push = None, [], [], False

    def at_risk(seat: int) -> int:
        return min(limits[seat], max(limits[other] for other in live - {seat}))

    def commits(play: PlayedAction) -> bool:
        if not facing_push and play.bet < COMMITTED * at_risk(play.seat):
            return False
        if play.bet < at_risk(play.seat):
            nearly.append(play)
        return True

    for play in before:
        if play.move is Move.FOLD:
            live.remove(play.seat)
        elif commits(play):
            all_in.append(play.seat)
            facing_push |= play.move is Move.RAISE  # to call an all-in for less is only to limp
        elif opening or all_in:
            return Skip.CROWDED
        else:
            opening = play
    if own.move is Move.CHECK and not opening:
        return Skip.NO_DECISION
    went_all_in = own.move in (Move.CALL, Move.RAISE)
    if went_all_in and not commits(own):
        if own.move is Move.RAISE:
            return Skip.SMALL_RAISE
        return Skip.LIMP if own.bet == big_blind else Skip.FLAT_CALL
    if opening and opening.bet > LARGEST_OPEN * big_blind:
        return Skip.LARGE_OPEN
    if opening and opening.bet < 2 * big_blind and opening.bet != big_blind:
        return Skip.ODD_POSTS
    kept_chips = went_all_in and own.bet < COMMITTED * at_risk(own.seat)
    return Situation(
        hand, own.seat, effective, opening, tuple(all_in), went_all_in, tuple(nearly), kept_chips
    )
