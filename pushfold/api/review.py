"""A review of a player's own hands, from the files that a poker site saves."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from pushfold.amounts import Amount, Amounts, has_unit, read_amount
from pushfold.api.result import Drawable, Folder, Result
from pushfold.errors import InputError, quote
from pushfold.future.reading import Horizon, TypedFuture, no_payouts, read_horizon
from pushfold.spot.payoffs.payouts import read_payouts
from pushfold.spot.positions import MOST_SEATS, as_key
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.study.histories.hand import CHIP
from pushfold.study.histories.reviewing import Entry, Findings, ReviewRules, review_files
from pushfold.study.histories.situations import Skip
from pushfold.study.histories.sources import plain
from pushfold.study.histories.spots import Prizes
from pushfold.study.histories.totals import Total
from pushfold.study.histories.verdicts import Verdict

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart


@dataclass(frozen=True, slots=True)
class Seat:
    position: str
    stack: float  # bb, before posting


@dataclass(frozen=True, slots=True)
class ReviewedHand(Result):
    """From `decision` on, all is None until the hand is judged."""

    site: str
    id: str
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
    decision: str | None = None
    title: str | None = None  # the decision in words
    kind: str | None = None
    effective_stack: float | None = None
    hand: str | None = None  # the cards as a chart has them: AKo
    played: str | None = None  # "all-in" or "fold", as is `best`
    best: str | None = None
    actions: tuple[str, str] | None = None  # those two at the table, where one may call or check
    gain: float | None = None  # all-in less fold
    loss: float | None = None
    margin: float | None = None  # the model's error: a loss within it is no mistake
    mistake: bool | None = None
    assumptions: tuple[str, ...] | None = None
    command: str | None = None  # solves the same spot
    break_even_bounty: float | None = None  # if the play turns on one: what a knockout must pay

    def to_dict(self) -> dict[str, Any]:
        # There may be 100,000 of these, so it goes the short way.
        data = dict(zip(_HAND_KEYS, _hand_values(self), strict=True))
        data["seats"] = [{"position": seat.position, "stack": seat.stack} for seat in self.seats]
        if self.actions:
            data.update(actions=list(self.actions), assumptions=list(self.assumptions or ()))
        return data


_HAND_KEYS = tuple(key.name for key in fields(ReviewedHand))
_hand_values = attrgetter(*_HAND_KEYS)


@dataclass(frozen=True, slots=True)
class UnreadResult:
    file: str
    line: int
    reason: str


@dataclass(frozen=True)
class Review(Drawable):
    hands: tuple[ReviewedHand, ...]
    unread: tuple[UnreadResult, ...]
    repeated: int  # copies of hands, which count once
    skipped: dict[str, int]  # how many of `hands`, by reason
    judged: int
    mistakes: int
    loss: float  # over all that were judged
    unit: str  # "bb" or "prize"
    tendency: str | None  # "too tight", "too loose" or "both"
    tight_loss: float  # what the mistakes of each side cost
    loose_loss: float
    by_seat: tuple[Total, ...]
    by_depth: tuple[Total, ...]
    by_kind: tuple[Total, ...]
    notes: tuple[str, ...]  # what the model takes for granted
    _findings: Findings = field(repr=False, compare=False)

    @property
    def costliest(self) -> list[ReviewedHand]:
        """The mistakes, worst first."""
        return sorted((hand for hand in self.hands if hand.mistake), key=_worst_first)

    @property
    def turn_on_a_bounty(self) -> list[ReviewedHand]:
        """The plays that a bounty could make right. Those that need the largest come first."""
        doubted = (hand for hand in self.hands if hand.break_even_bounty is not None)
        return sorted(doubted, key=lambda hand: -(hand.break_even_bounty or 0))

    def to_dict(self) -> dict[str, Any]:
        rest = Result.to_dict(replace(self, hands=()))
        return rest | {"hands": [hand.to_dict() for hand in self.hands]}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each hand, the costliest first, and then one for each that was not read."""
        import pandas as pd

        unread = ({"status": "unread", **asdict(unread)} for unread in self.unread)
        rows = chain(map(_row, sorted(self.hands, key=_worst_first)), unread)
        return pd.DataFrame([tuple(map(row.get, _COLUMNS)) for row in rows], columns=_COLUMNS)

    def _charts(self) -> "list[Chart]":
        from pushfold.report.review.pages import review_charts

        return review_charts(self._findings)


def review_hands(
    paths: Folder | Iterable[Folder],
    *,
    hero: str | None = None,
    max_stack: Amount = 20,
    payouts: Amounts | None = None,
    bounty_cash: Amount | None = None,
    future: int | str | None = None,
    blinds_rise: Amount | None = None,
    in_hands: int | str | None = None,
    list: bool = False,
) -> Review:
    """Judge the short-stack decisions in hand histories: files, folders or zips.

    The `hero` is whoever the files show cards for, unless named. `payouts` judges by ICM, with the
    bounties in the files. `list` only reads, and solves nothing.
    """
    if hero is not None and not isinstance(hero, str):
        raise InputError(f"The hero {quote(hero)} must be a name, as text.")
    deepest = read_amount(max_stack, "deepest stack")
    if deepest >= LIKELY_CHIPS and not has_unit(max_stack):
        raise InputError(
            f"The deepest stack {quote(max_stack)} could be chips or big blinds. Blinds rise, so "
            f"give it in big blinds: write 20, or {deepest:g}bb if you mean that."
        )
    horizon = read_horizon(TypedFuture(future, blinds_rise, in_hands))
    rules = ReviewRules(hero and plain(hero), deepest, _played_for(payouts, bounty_cash, horizon))
    many = isinstance(paths, Iterable) and not isinstance(paths, str | bytes | os.PathLike)
    findings = review_files(paths if many else [paths], rules, not list)  # type: ignore[arg-type,list-item]
    return Review(
        hands=tuple(map(_reviewed, findings.entries)),
        unread=tuple(UnreadResult(*unread) for unread in findings.unread),
        repeated=findings.repeated,
        skipped=findings.skipped,
        judged=len(findings.verdicts),
        mistakes=len(findings.mistakes),
        loss=findings.loss,
        unit=findings.unit,
        **vars(findings.totals),
        notes=findings.notes,
        _findings=findings,
    )


def _played_for(
    payouts: Amounts | None, bounty_cash: Amount | None, horizon: Horizon
) -> Prizes | None:
    if payouts is None:
        if horizon.hands:
            raise no_payouts()
        if bounty_cash is not None:
            raise InputError("--bounty-cash needs the payouts too. Add --payouts 50,30,20.")
        return None
    paid = read_payouts(payouts, left=MOST_SEATS)
    if bounty_cash is not None:
        paid.bounty_cash(bounty_cash)  # refused before any work
    return Prizes(paid, bounty_cash, horizon)


def _reviewed(entry: Entry) -> ReviewedHand:
    hand, hero, outcome = entry.hand, entry.hero, entry.outcome
    small_blind, big_blind, ante, bb_ante = hand.stakes
    judged = _judged(outcome) if isinstance(outcome, Verdict) else {}
    if doubt := entry.doubt:
        judged = _judged(doubt.verdict) | {"best": None, "loss": None, "mistake": False}
        judged["break_even_bounty"] = doubt.break_even
    return ReviewedHand(
        site=hand.site,
        id=hand.id,
        file=entry.file,
        line=entry.line,
        hero=hero,
        player=None if hero is None else hand.names[hero],
        cards=None if hero is None else hand.cards.get(hero),
        big_blind=big_blind / CHIP,
        small_blind=hand.has_small_blind * small_blind / big_blind,
        ante=ante / big_blind,
        bb_ante=bb_ante / big_blind,
        seats=tuple(
            map(Seat, map(as_key, hand.positions), [stack / big_blind for stack in hand.stacks])
        ),
        skipped=outcome.value if isinstance(outcome, Skip) else None,
        **judged,
    )


def _judged(verdict: Verdict) -> dict[str, Any]:
    played, best = (
        "all-in" if all_in else "fold"
        for all_in in (verdict.situation.went_all_in, verdict.best_is_all_in)
    )
    return {
        "decision": verdict.decision.name,
        "title": verdict.decision.title,
        "kind": verdict.decision.kind.value,
        "effective_stack": verdict.situation.effective_stack,
        "hand": verdict.hand_name,
        "played": played,
        "best": best,
        "actions": verdict.actions,
        "gain": verdict.gain,
        "loss": verdict.loss,
        "margin": verdict.margin,
        "mistake": verdict.is_mistake,
        "assumptions": verdict.assumptions,
        "command": verdict.command,
    }


def _worst_first(hand: ReviewedHand) -> float:
    return 1.0 if hand.loss is None else -hand.loss


_COLUMNS = [
    *("status", "loss", "hand", "cards", "decision", "kind", "effective_stack", "played", "best"),
    *("gain", "margin", "position", "stack", "players", "big_blind", "small_blind", "ante"),
    *("bb_ante", "site", "id", "player", "file", "line", "reason", "assumptions", "command"),
    "break_even_bounty",
]


def _row(hand: ReviewedHand) -> dict[str, Any]:
    row = {key: getattr(hand, key) for key in _COLUMNS if key in _HAND_KEYS}
    if hand.hero is not None:
        row.update(position=hand.seats[hand.hero].position, stack=hand.seats[hand.hero].stack)
    status = "mistake" if hand.mistake else "judged" if hand.decision else "to judge"
    return row | {
        "status": "skipped" if hand.skipped else status,
        "players": len(hand.seats),
        "reason": hand.skipped,
        "assumptions": " ".join(hand.assumptions or ()),
    }
