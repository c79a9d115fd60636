"""Each hand's row of a review, with a row for each of its decisions."""

from dataclasses import dataclass, fields
from functools import cache
from itertools import repeat
from operator import attrgetter
from typing import Any

from pushfold.api.result import Result
from pushfold.spot.lines import action_words
from pushfold.spot.positions import as_key
from pushfold.study.histories.hand import CHIP
from pushfold.study.histories.reviewing import Entry
from pushfold.study.histories.situations import Skip
from pushfold.study.histories.verdicts import Verdict


@dataclass(frozen=True, slots=True)
class Seat:
    position: str
    stack: float  # bb, before posting
    bounty: float | None  # in money, if the hand gives it


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedDecision(Result):
    decision: str | None = None
    title: str | None = None  # the decision in words
    kind: str | None = None
    effective_stack: float | None = None
    hand: str | None = None  # the cards as a chart has them: AKo
    played: str | None = None  # "fold", "check", "call", "raise" or "all-in", as is `best`
    best: str | None = None
    actions: tuple[str, str] | None = None  # those two in the words of the table, such as "limp"
    gain: float | None = None  # all-in less the fold or check; None for a plain fold
    gains: dict[str, float] | None = None  # the same for every action
    loss: float | None = None
    margin: float | None = None  # the model's error: a loss within it is no mistake
    mistake: bool | None = None
    counted_in: str | None = None  # "chips" or "prizes", perhaps with " and bounties"
    assumptions: tuple[str, ...] | None = None
    command: str | None = None  # solves the same spot
    break_even_bounty: float | None = None  # if the play turns on one: what a knockout must pay


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedHand(ReviewedDecision):
    """It has the fields of its costliest decision, which are None until it is judged."""

    site: str
    id: str
    tournament: str
    file: str
    line: int
    hero: int | None  # an index into `seats`
    player: str | None  # the hero's name
    cards: str | None
    big_blind: float  # in chips; the other amounts are in big blinds
    small_blind: float  # 0 if it is dead
    ante: float
    bb_ante: float
    seats: tuple[Seat, ...]  # in order of action
    skipped: str | None  # why it is not judged
    decisions: tuple[ReviewedDecision, ...]

    def to_dict(self) -> dict[str, Any]:
        if self.decisions:
            return Result.to_dict(self)
        # There may be 100,000 of these, so it goes the short way.
        seats = [{"position": s.position, "stack": s.stack, "bounty": s.bounty} for s in self.seats]
        return dict(zip(HAND_KEYS, _hand_values(self), strict=True), seats=seats, decisions=[])


HAND_KEYS = tuple(key.name for key in fields(ReviewedHand))
_hand_values = attrgetter(*HAND_KEYS)


def reviewed(entry: Entry) -> ReviewedHand:
    hand, hero = entry.hand, entry.hero
    small_blind, big_blind, ante, bb_ante = hand.stakes
    rows = {verdict.turn: _judged(verdict) for verdict in entry.verdicts}
    if doubt := entry.doubt:
        unsure = {
            "best": None,
            "loss": None,
            "mistake": False,
            "break_even_bounty": doubt.break_even,
        }
        rows[doubt.verdict.turn] = _judged(doubt.verdict) | unsure
    stacks = [stack / big_blind for stack in hand.stacks]
    bounties = (bounty / CHIP for bounty in hand.bounties) if hand.bounties else repeat(None)
    return ReviewedHand(
        site=hand.site,
        id=hand.id,
        tournament=hand.tournament,
        file=entry.file,
        line=entry.line,
        hero=hero,
        player=None if hero is None else hand.names[hero],
        cards=None if hero is None else hand.cards.get(hero),
        big_blind=big_blind / CHIP,
        small_blind=hand.has_small_blind * small_blind / big_blind,
        ante=ante / big_blind,
        bb_ante=bb_ante / big_blind,
        seats=tuple(map(Seat, _keys(hand.positions), stacks, bounties)),
        skipped=entry.outcome.value if isinstance(entry.outcome, Skip) else None,
        decisions=tuple(ReviewedDecision(**rows[turn]) for turn in sorted(rows)),
        **max(rows.values(), key=lambda row: (row["mistake"], row["loss"] or 0), default={}),
    )


@cache
def _keys(positions: tuple[str, ...]) -> list[str]:
    return list(map(as_key, positions))


def _judged(verdict: Verdict) -> dict[str, Any]:
    gains = {action_words(verdict.betting, action): gain for action, gain in verdict.gains.items()}
    return {
        "decision": verdict.name,
        "title": verdict.title,
        "kind": verdict.kind,
        "effective_stack": verdict.effective_stack,
        "hand": verdict.hand_name,
        "played": verdict.kind_of(verdict.played),
        "best": verdict.kind_of(verdict.best),
        "actions": (verdict.word(verdict.played), verdict.word(verdict.best)),
        "gain": [*gains.values()][-1] if gains else None,
        "gains": gains or None,
        "loss": verdict.loss,
        "margin": verdict.margin,
        "mistake": verdict.is_mistake,
        "counted_in": verdict.case.stakes.counted_in,
        "assumptions": verdict.assumptions,
        "command": verdict.command,
    }
