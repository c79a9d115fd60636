"""The hero's short-stack turns in a hand, or why there is none to judge."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from pushfold.spot.reading import DEEPEST_STACK, LEAST_STRADDLE
from pushfold.study.histories.hand import Hand, Move, PlayedAction, PlayedRound


class Skip(StrEnum):
    NO_HERO = "the hero is not dealt in"
    NO_CARDS = "the hero's cards are not shown"
    MANY_HEROES = "several seats' cards are shown: give --hero"
    NO_DECISION = "the hero had no decision"
    DEEP = "the effective stack is too deep"
    AWAY = "the hero was sitting out"
    TIMED_OUT = "the hero timed out"
    FREE_FOLD = "the hero folded with nothing to call"
    ODD_POSTS = "a second straddle, or other betting outside the model"
    OTHER_TABLES = "--payouts, but other tables were still playing: give --left"
    NO_FIELD = "--left and --average do not fit this table"
    NOTHING_AT_STAKE = "nothing was at stake: every place left pays the same"
    UNSETTLED = "the solve did not settle"
    BOUNTY = "it turns on a bounty that cannot be priced"


class Situation(NamedTuple):
    hand: Hand
    hero: int
    plays: tuple[PlayedAction, ...]  # up to the last of the turns
    turns: dict[int, float]  # by its place in `plays`, the effective stack in big blinds


def find_hero(hand: Hand, name: str | None) -> int | Skip:
    """The named seat, or the one that the site marks, or else the one that was shown its cards."""
    if name is not None:
        return hand.names.index(name) if name in hand.names else Skip.NO_HERO
    if hand.hero is not None:
        return hand.hero
    if len(hand.cards) == 1:
        return next(iter(hand.cards))
    if not hand.cards:
        return Skip.NO_CARDS
    return hand.names.index("Hero") if "Hero" in hand.names else Skip.MANY_HEROES


def situation_of(hand: Hand, betting: PlayedRound, hero: int, max_stack: float) -> Situation | Skip:
    if hero not in hand.cards:
        return Skip.NO_CARDS
    turns = _turns(hand, betting, hero)
    if not turns:
        return Skip.NO_DECISION
    if not (short := {turn: stack for turn, stack in turns.items() if stack <= max_stack}):
        return Skip.DEEP
    if any(play.move is Move.STRADDLE for play in betting.plays) and not straddle(
        hand, betting.plays
    ):
        return Skip.ODD_POSTS
    passive = betting.plays[min(turns)].move in (Move.FOLD, Move.CHECK)
    if passive and hero in hand.timed_out:
        return Skip.TIMED_OUT
    if passive and hero in hand.away:
        return Skip.AWAY
    plays = betting.plays[: max(short) + 1]
    if max(hand.stacks) > DEEPEST_STACK * hand.stakes.big_blind:
        return Skip.ODD_POSTS
    return Situation(hand, hero, plays, short)


def straddle(hand: Hand, plays: Sequence[PlayedAction]) -> int:
    """Its chips, if it is the only one, by the first seat and of a whole size. Else 0."""
    posts = [play for play in plays if play.move is Move.STRADDLE]
    is_usual = len(posts) == 1 and not posts[0].seat and len(hand.stacks) > 2
    return (
        posts[0].bet if is_usual and posts[0].bet >= LEAST_STRADDLE * hand.stakes.big_blind else 0
    )


def _turns(hand: Hand, betting: PlayedRound, hero: int) -> dict[int, float]:
    """The effective stack is the hero's, or the deepest rival's if that is less.

    Against an all-in raise, the rivals are only those that have come in.
    """
    rivals, entered, all_in, turns = list(hand.stacks), set[int](), False, {}
    rivals[hero], price = 0, hand.stakes.big_blind
    for turn, (seat, move, bet) in enumerate(betting.plays):
        if move is Move.STRADDLE:
            price = bet
            continue
        if seat == hero:
            deepest = max(rivals[other] for other in entered) if all_in else max(rivals)
            if deepest and (move is not Move.FOLD or bet < betting.all_in_bets[seat]):
                turns[turn] = min(hand.stacks[hero], deepest) / hand.stakes.big_blind
        if move is Move.FOLD:
            rivals[seat] = 0
        elif move is not Move.CHECK:
            entered.add(seat)
            if bet > price:
                price, all_in = bet, bet == betting.all_in_bets[seat]
    return turns
