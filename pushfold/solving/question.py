"""What is asked of a solver. All of it is read, and so refused, before anything is solved."""

import dataclasses
import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from pushfold.amounts import Amount, Amounts, read_flag
from pushfold.cards import COMBO_HAND, HANDS
from pushfold.errors import InputError, quote
from pushfold.future.payoffs import TypedFuture, read_horizon
from pushfold.nash.habits import read_scale
from pushfold.pool.file import PoolLike, read_pool
from pushfold.pool.model import Pool
from pushfold.preflop.actions import Sizes, read_sizes
from pushfold.pricing.openings import seat_and_range
from pushfold.pricing.ranking import RangeLike, ReadRange, Usual, ranking_named
from pushfold.ranges.formats import format_named
from pushfold.ranges.parts import read_hand
from pushfold.spot.betting import Action
from pushfold.spot.payoffs.payouts import is_pasted_table
from pushfold.spot.payoffs.reading import read_payoffs
from pushfold.spot.payoffs.typed import TypedTournament
from pushfold.spot.positions import seat_named
from pushfold.spot.reading import (
    read_big_blind,
    read_blinds,
    read_post,
    read_rake,
    read_stacks,
    read_straddle,
    read_table,
)
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table
from pushfold.spot.typed_lines import Step, lock_pairs, read_steps

Opener = str | Mapping[str, RangeLike] | tuple[str, RangeLike] | Sequence[str]
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Question:
    """The same for `nash`, `preflop` and a review. Each solver holds it to its own game."""

    spot: Spot  # before anybody acts
    after: tuple[Step, ...] = ()
    seat: str | None = None  # whose turn it is
    locks: tuple[tuple[str, RangeLike], ...] = ()
    call_scale: float | None = None
    pool: Pool | None = None
    sizes: Sizes = dataclasses.field(default_factory=Sizes)
    ranking: str = Usual.RANKING
    also: Action | None = None  # one more action to price there, which no option asks for
    # The rest do not change the solve.
    chips: float = 1.0  # in a big blind
    tournament: Mapping[str, object] = dataclasses.field(default_factory=dict)  # options, as typed
    hand: str | None = None
    format: str | None = None
    explain: bool = False

    @property
    def command(self) -> str:
        """The `preflop` command that asks it, quoted for any shell."""
        words = ["pushfold preflop"]
        for name, value in self._options():
            option = f"--{name.replace('_', '-')}"
            words.append(option if value is True else f"{option} {_quoted(_text(value))}")
        return " ".join(words)

    @property
    def keywords(self) -> dict[str, Any]:
        """Those of `solve_preflop` that ask it, as text, but for any locks and the hand."""
        found = {name: value is True or _text(value) for name, value in self._options()}
        listed = found.pop("stacks", "") or ";".join(
            [str(found.pop("stack"))] * self.spot.table.seats
        )
        rest = {key: found[key] for key in found if key not in ("players", "lock", "hand")}
        return {"stacks": re.split("[,;] ?", str(listed)), **rest}

    def _options(self) -> list[tuple[str, object]]:
        table, sizes = self.spot.table, self.sizes.given.items()
        after = (
            step.words(table.positions) + f"={_text(step.hands)}" * (step.hands is not None)
            for step in self.after
        )
        options = [
            ("no_small_blind", not table.has_small_blind or None),
            ("all_in_or_fold", self.sizes.all_in_or_fold or None),
            *self._table_options(),
            *self.tournament.items(),
            (
                "sizes",
                ",".join(f"{kind}={'/'.join(map(exact, own)) or 'none'}" for kind, own in sizes),
            ),
            ("ranking", None if self.ranking is Usual.RANKING else self.ranking),
            ("after", ", ".join(after)),
            *(("lock", f"{name}={_text(hands)}") for name, hands in self.locks),
            ("call_scale", self.call_scale),
            ("pool", self.pool and self.pool.source),
            ("trust", self.pool and self.pool.given_trust),
            ("seat", self.seat),
            ("hand", self.hand),
        ]
        return [(name, value) for name, value in options if _text(value)]

    def _table_options(self) -> Iterator[tuple[str, object]]:
        table, chips = self.spot.table, self.chips
        stacks = table.as_listed(table.stacks)
        bare = [exact(round(stack * chips, 6)) for stack in stacks]
        ways = [bare, [f"{exact(stack)}bb" for stack in stacks]]
        if len(set(table.stacks)) == 1:
            yield "players", table.seats
            read = partial(read_stacks, chips=chips)
            yield (
                "stack",
                _first_read([own[0] for own in ways], lambda s: read([s] * 2)[0], table.stacks[0]),
            )
        else:
            lists = [",".join(bare), *map("; ".join, ways)]  # a comma may be a thousands mark
            yield "stacks", _first_read(lists, partial(read_stacks, chips=chips), stacks)
        yield "big_blind", None if chips == 1 else exact(chips)
        blinds = table.blinds
        posts = (
            ("small_blind", "small blind", blinds.small_blind, 0.5 * table.has_small_blind),
            ("ante", "ante", blinds.ante, 0),
            ("bb_ante", "big-blind ante", blinds.bb_ante, 0),
        )
        for option, name, post, usual in posts:
            texts = [exact(round(post * chips, 6))] * (post > 0) + [f"{exact(post)}bb"]
            if post != usual:
                yield option, _first_read(texts, partial(read_post, name=name, chips=chips), post)
        yield "rake", exact(blinds.rake) if blinds.rake else None
        for option, size in (("rake_cap", blinds.rake_cap), ("straddle", blinds.straddle)):
            yield option, f"{exact(size)}bb" if size else None


def read_question(
    stacks: Amounts,
    *,
    ante: Amount | None = None,
    bb_ante: Amount | None = None,
    small_blind: Amount | None = None,
    no_small_blind: bool = False,
    big_blind: Amount | None = None,
    straddle: Amount | None = None,
    rake: Amount | None = None,
    rake_cap: Amount | None = None,
    payouts: Amounts | None = None,
    field: Amounts | None = None,
    left: int | str | None = None,
    average: Amount | None = None,
    bounties: Amounts | Amount | None = None,
    field_bounty: Amount | None = None,
    bounty_cash: Amount | None = None,
    mystery: Amounts | None = None,
    entrants: int | str | None = None,
    buy_in: Amount | None = None,
    starting_stack: Amount | None = None,
    future: int | str | None = None,
    blinds_rise: Amount | None = None,
    in_hands: int | str | None = None,
    button: str | None = None,
    sizes: Mapping[str, Amount | Amounts] | Sequence[str] | str | None = None,
    all_in_or_fold: bool = False,
    open: Opener | None = None,
    open_size: Amount | None = None,
    limp: Opener | None = None,
    after: Sequence[str] | str | None = None,
    facing: str | Sequence[str] | None = None,
    locks: Mapping[str, RangeLike] | Sequence[str] | str | None = None,
    call_scale: Amount | None = None,
    pool: PoolLike | None = None,
    trust: Amount | None = None,
    ranking: str = Usual.RANKING,
    seat: str | None = None,
    hand: str | Sequence[str] | None = None,
    format: str | None = None,
    explain: bool = False,
) -> Question:
    """From the options of both commands, which are the keywords of both functions."""
    chips = read_big_blind(big_blind)
    blinds = read_straddle(read_blinds(small_blind, ante, bb_ante, chips), straddle, chips)
    blinds = read_rake(blinds, rake, rake_cap, chips)
    table = read_table(read_stacks(stacks, chips), blinds, no_small_blind, small_blind)
    tournament = TypedTournament(
        payouts,
        field,
        left,
        average,
        bounties,
        field_bounty,
        bounty_cash,
        mystery,
        entrants,
        buy_in,
        starting_stack,
    )
    ahead = TypedFuture(future, blinds_rise, in_hands, button)
    payoffs = read_horizon(ahead).after(read_payoffs(tournament, table, chips), table)
    if open_size is not None and open is None:
        raise InputError("--open-size needs --open, to say who raised and with what: CO=25%.")
    opponents = read_pool(pool, trust, lock=locks or None, call_scale=call_scale)
    steps = [
        *_openers(table, "limp", limp, None, opponents),
        *_openers(table, "raise", open, open_size, opponents),
    ]
    steps = [*sorted(steps, key=lambda step: step.seat), *read_steps(table.positions, after)]
    check_no_ranges(opponents, steps, table)
    ranking_named(ranking)
    return Question(
        spot=Spot(table, payoffs),
        after=(*steps, *_all_ins(table, facing, steps[-1].seat if steps else -1)),
        seat=seat if seat is None else str(seat),
        locks=tuple(lock_pairs(locks)),
        call_scale=read_scale(call_scale),
        pool=opponents,
        sizes=read_sizes(sizes, all_in_or_fold),
        ranking=ranking,
        chips=chips,
        tournament=vars(tournament) | vars(ahead),
        hand=None if hand is None else HANDS[COMBO_HAND[read_hand(hand)[0]]],
        format=None if format is None else format_named(format),
        explain=read_flag(explain, "explain"),
    )


def check_no_ranges(pool: Pool | None, steps: Iterable[Step], table: Table) -> None:
    for step in (step for step in steps if pool and step.hands is not None):
        raise InputError(
            f"--pool and the range {quote(_text(step.hands))} both say what "
            f"{table.positions[step.seat]} holds. Leave out the pool, or the range and its '='."
        )


def _openers(
    table: Table, verb: str, typed: Any, size: Amount | None, pool: Pool | None
) -> Iterator[Step]:
    """With a pool, a seat needs no range."""
    listed = [typed] * (typed is not None)
    if isinstance(typed, Mapping) and typed:
        listed = list(typed.items())
    elif isinstance(typed, list | tuple) and typed:
        are_seats = pool and not any("%" in str(each) for each in typed)
        listed = list(typed) if are_seats or "=" in str(typed[0]) else listed
    for each in listed:
        if pool and isinstance(each, str) and "=" not in each:
            yield Step(seat_named(table.positions, each), verb, size)
        else:
            seat, hands = seat_and_range(table, each)
            yield Step(seat, verb, size, hands)


def _all_ins(table: Table, facing: object, last: int) -> list[Step]:
    """In turn after the seat that acted `last`. Those that posting put all-in took no action."""
    if isinstance(facing, list | tuple):
        facing = ",".join(map(str, facing))
    # Parted as in any list, but UTG 1 is one seat.
    names = re.split(r"(?i),|(?<=\w)[\s;]+(?=[a-z])", "" if facing is None else str(facing))
    seats = {seat_named(table.positions, name) for name in names if name.strip()}
    in_turn = sorted(seats, key=lambda seat: (seat - last - 1) % table.seats)
    return [Step(seat, "all-in") for seat in in_turn if not table.is_forced(seat)]


def exact(number: float) -> str:
    """The shortest text that is read back as the same number."""
    return np.format_float_positional(number, trim="-")


def _first_read(texts: Sequence[str], read: Callable[[str], _Value], wanted: _Value) -> str:
    """The first that is read as what is `wanted`, and not doubted. The last always is."""
    for text in texts[:-1]:
        with suppress(InputError):
            if read(text) == wanted:
                return text
    return texts[-1]


def _text(value: object) -> str:
    if isinstance(value, Path):
        return f"@{value}"
    if isinstance(value, ReadRange):
        return value._range.text
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "; ".join(map(str, value))
    text = "" if value is None else str(value)
    # A pasted table is read by its lines.
    return text if is_pasted_table(text) or "\t" in text else " ".join(text.splitlines())


def _quoted(text: str) -> str:
    """Double quotes work in every shell, but only single ones keep a `$` or a backtick harmless."""
    if re.fullmatch(r"[\w.+-]+", text):
        return text
    return f'"{text}"' if re.fullmatch(r"[\w .,;:=+%@/-]+", text) else shlex.quote(text)
