"""A review of a player's own hands, from the files that a poker site saves."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache
from itertools import chain, repeat
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pushfold.amounts import Amount, Amounts, has_unit, read_amount
from pushfold.api.result import Drawable, Folder, Result, read_paths
from pushfold.errors import InputError, quote, warn
from pushfold.future.payoffs import TypedFuture, read_horizon
from pushfold.pool.file import FILE, OWN, PoolLike, read_pool, read_trust
from pushfold.pool.model import Pool
from pushfold.processes import on_cluster, one_pool
from pushfold.solving.cache import solver_fingerprint
from pushfold.spot.lines import action_words
from pushfold.spot.payoffs.summaries import Summary
from pushfold.spot.payoffs.typed import TypedTournament
from pushfold.spot.positions import as_key
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.study.histories.given import Left, read_given
from pushfold.study.histories.hand import CHIP, Unread
from pushfold.study.histories.leaks import Total
from pushfold.study.histories.reading import Found, read_histories
from pushfold.study.histories.reviewing import Findings, ReviewEntry, ReviewRules, review
from pushfold.study.histories.situations import Skip
from pushfold.study.histories.sources import plain
from pushfold.study.histories.verdicts import Verdict

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart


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
    equilibrium_best: str | None = None  # with a pool: `best`, `loss` and `mistake` without it
    equilibrium_loss: float | None = None
    equilibrium_mistake: bool | None = None
    pool_changes_verdict: bool | None = None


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


def reviewed(entry: ReviewEntry) -> ReviewedHand:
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
    against_pool = {}
    if sound := verdict.at_equilibrium:
        against_pool = {
            "equilibrium_best": sound.kind_of(sound.best),
            "equilibrium_loss": sound.loss,
            "equilibrium_mistake": sound.is_mistake,
            "pool_changes_verdict": verdict.turns_on_the_pool,
        }
    return {
        **against_pool,
        "decision": verdict.name,
        "title": verdict.title,
        "kind": verdict.kind,
        "effective_stack": verdict.effective_stack,
        "hand": verdict.hand_name,
        "played": verdict.kind_of(verdict.played),
        "best": verdict.kind_of(verdict.best),
        "actions": (verdict.play(verdict.played).word, verdict.play(verdict.best).word),
        "gain": [*gains.values()][-1] if gains else None,
        "gains": gains or None,
        "loss": verdict.loss,
        "margin": verdict.margin,
        "mistake": verdict.is_mistake,
        "counted_in": verdict.case.stakes.counted_in,
        "assumptions": verdict.assumptions,
        "command": verdict.command,
    }


@dataclass(frozen=True)
class LeakResult:
    habit: str
    loss: float
    hands: tuple[str, ...]  # one for each mistake, the costliest first: AKo
    ids: tuple[str, ...]
    command: str  # for the chart of a typical one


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
    judged: int  # hands
    decisions: int  # in those
    mistakes: int  # of the decisions
    leaks: tuple[LeakResult, ...]  # the three habits that cost most
    loss: float  # over all that were judged
    unit: str  # "bb" or "prize"
    tendency: str | None  # "too tight", "too loose" or "both"
    tight_loss: float  # what the mistakes of each side cost
    loose_loss: float
    wrong_play_loss: float
    by_seat: tuple[Total, ...]
    by_depth: tuple[Total, ...]
    by_kind: tuple[Total, ...]
    notes: tuple[str, ...]  # what the model takes for granted
    _findings: Findings = field(repr=False, compare=False)
    _own_pool: dict[str, bytes] = field(repr=False, compare=False)  # its file, if it was learnt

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

    def save(
        self,
        folder: Folder,
        *,
        paper: str = "a4",
        title: str | None = None,
        full: bool = False,
        drill: bool = False,
    ) -> list[Path]:
        """Write a CSV and a PDF. `drill` adds a viewer that deals the solved decisions."""
        from pushfold.viewer.page import review_page

        is_drilled = drill and any(verdict.answer for verdict in self._findings.verdicts)
        if drill and not is_drilled:
            warn("No decision was solved, so there is no drill.")
        more = {".html": review_page(self._findings)} if is_drilled else {}
        return self._save(folder, paper, title, full, more | self._own_pool)

    def _charts(self) -> "list[Chart]":
        from pushfold.report.review.pages import review_charts

        return review_charts(self._findings)


def review_hands(
    paths: Folder | Iterable[Folder],
    *,
    hero: str | None = None,
    max_stack: Amount = 25,
    payouts: Amounts | None = None,
    left: Left | None = None,
    average: Amount | None = None,
    bounties: Amount | None = None,
    bounty_cash: Amount | None = None,
    mystery: Amounts | None = None,
    entrants: int | str | None = None,
    buy_in: Amount | None = None,
    starting_stack: Amount | None = None,
    future: int | str | None = None,
    blinds_rise: Amount | None = None,
    in_hands: int | str | None = None,
    button: str | None = None,
    pool: PoolLike | None = None,
    trust: Amount | None = None,
    list: bool = False,
    cluster: str | None = None,
) -> Review:
    """Judge the short-stack decisions in hand histories: files, folders or zips.

    The `hero` is whoever the files show cards for, unless named. Prizes come from `payouts`, or
    from the summaries beside the hands, and `left` may be by tournament: `{"3012": 40}`.
    The others play the equilibrium, or as a `pool` does:
    "own" learns it from the same files. `list` only reads, and solves nothing. `cluster` is the
    address of a Dask scheduler to solve on.
    """
    hero, deepest = read_name(hero, "hero"), read_amount(max_stack, "deepest stack")
    if deepest >= LIKELY_CHIPS and not has_unit(max_stack):
        raise InputError(
            f"The deepest stack {quote(max_stack)} could be chips or big blinds. Blinds rise, so "
            f"give it in big blinds: write 25, or {deepest:g}bb if you mean that."
        )
    typed = TypedTournament(
        payouts,
        None,
        None,
        average,
        bounties,
        None,
        bounty_cash,
        mystery,
        entrants,
        buy_in,
        starting_stack,
    )
    given = read_given(
        typed, left, read_horizon(TypedFuture(future, blinds_rise, in_hands, button))
    )
    read: Iterable[Found | Summary | Unread] = read_histories(read_paths(paths), hero)
    share, own_pool = read_trust(trust), {}
    with on_cluster(cluster, solver_fingerprint), one_pool():
        if pool == OWN:
            from pushfold.study.pools.learning import learn

            learning = learn(read := tuple(read), hero)
            opponents: Pool | None = (
                learning.pool if share is None else learning.pool.with_trust(share)
            )
            own_pool[FILE] = learning.text.encode()
        else:
            opponents = read_pool(pool, trust)
        findings = review(read, ReviewRules(hero, deepest, given, opponents), not list)
    return Review(
        hands=tuple(map(reviewed, findings.entries)),
        unread=tuple(UnreadResult(*unread) for unread in findings.unread),
        repeated=findings.repeated,
        skipped=findings.skipped,
        judged=sum(bool(entry.verdicts) for entry in findings.entries),
        decisions=len(findings.verdicts),
        leaks=tuple(
            LeakResult(
                leak.habit,
                leak.loss,
                tuple(verdict.hand_name for verdict in leak.mistakes),
                tuple(verdict.case.situation.hand.id for verdict in leak.mistakes),
                leak.typical.command,
            )
            for leak in findings.leaks
        ),
        mistakes=len(findings.mistakes),
        loss=findings.loss,
        unit=findings.unit,
        **vars(findings.totals),
        notes=findings.notes,
        _findings=findings,
        _own_pool=own_pool,
    )


def read_name(name: object, role: str) -> str | None:
    if name is not None and not isinstance(name, str):
        raise InputError(f"The {role} {quote(name)} must be a name, as text.")
    return name and plain(name)


def _worst_first(hand: ReviewedHand) -> float:
    return 1.0 if hand.loss is None else -hand.loss


_COLUMNS = [
    *("status", "loss", "hand", "cards", "decision", "kind", "effective_stack", "played", "best"),
    *("gain", "margin", "position", "stack", "players", "big_blind", "small_blind", "ante"),
    *("bb_ante", "site", "id", "player", "file", "line", "reason", "assumptions", "command"),
    *("break_even_bounty", "counted_in", "tournament"),
    *("equilibrium_best", "equilibrium_loss", "pool_changes_verdict"),
]


def _row(hand: ReviewedHand) -> dict[str, Any]:
    row = {key: getattr(hand, key) for key in _COLUMNS if key in HAND_KEYS}
    if hand.hero is not None:
        row.update(position=hand.seats[hand.hero].position, stack=hand.seats[hand.hero].stack)
    status = "mistake" if hand.mistake else "judged" if hand.decision else "to judge"
    return row | {
        "status": "skipped" if hand.skipped else status,
        "players": len(hand.seats),
        "reason": hand.skipped,
        "assumptions": " ".join(hand.assumptions or ()),
    }
