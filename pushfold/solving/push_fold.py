"""A question, put to the solver of all-in or fold."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pushfold.errors import InputError, quote
from pushfold.nash.game import Game
from pushfold.nash.habits import Habits, find_decision, read_habits
from pushfold.pool.playing import pool_opening
from pushfold.preflop.actions import Sizes
from pushfold.pricing.openings import opening_at, opening_range, read_raise
from pushfold.ranges.range import Range
from pushfold.solving.cache import solve_once
from pushfold.solving.question import Question, exact
from pushfold.spot.payoffs.protocol import as_they_stand
from pushfold.spot.positions import as_key
from pushfold.spot.solution import Engine, Solution
from pushfold.spot.spot import Opening, Spot
from pushfold.spot.typed_lines import Step

_TRY_PREFLOP = "For that line, use preflop."


@dataclass(frozen=True)
class PushFoldSetup:
    game: Game
    habits: Habits
    opened_with: Range | None
    asked: int | None  # the number of the decision that is wanted

    @property
    def digest(self) -> object:
        """All that the solution depends on."""
        return self.game.spot, self.habits.key


def push_fold_setup(question: Question) -> PushFoldSetup:
    if question.sizes.given:
        raise InputError("nash has no raises to size. Leave out --sizes, or use preflop.")
    spot, opened_with, steps = question.spot, None, list(question.after)
    entered = [step for step in steps if step.verb != "fold"]
    if entered and entered[0].verb not in ("all-in", "check"):
        opening, opened_with = _opening(question, opener := entered.pop(0))
        spot, steps = replace(spot, opening=opening), steps[steps.index(opener) + 1 :]
    _check_all_ins(spot, entered, steps)
    game, names = Game(spot), [spot.table.positions[step.seat] for step in entered]
    given = [
        (f"{names[n]}:{','.join(names[:n])}", step.hands)
        for n, step in enumerate(entered)
        if step.hands is not None
    ]
    habits = read_habits(game, [*given, *question.locks], question.call_scale, question.ranking)
    habits = Habits.of(question.pool) if question.pool else habits
    return PushFoldSetup(game, habits, opened_with, _asked(game, question.seat, names, steps))


def solve_push_fold(setup: PushFoldSetup) -> Solution:
    spot, habits = setup.game.spot, setup.habits
    solution = _solved(setup.game, habits)
    if (plain := as_they_stand(spot.payoffs)) is not spot.payoffs:
        without = _solved(Game(replace(spot, payoffs=plain)), habits)
        solution = replace(solution, without_future=without)
    return replace(solution, habits=habits.sentences)


def _solved(game: Game, habits: Habits) -> Solution:
    def job() -> Solution:
        from pushfold.nash.response import in_full, respond  # a kept solve needs no Numba
        from pushfold.nash.solver import solve

        return in_full(game, respond(solve(game), habits))

    return solve_once((Engine.NASH, game.spot, habits.key), job)


def _opening(question: Question, step: Step) -> tuple[Opening, Range]:
    table, limps = question.spot.table, step.verb in ("limp", "call")
    if step.hands is None and not question.pool:
        words = step.words(table.positions)
        raise InputError(
            f"nash needs the range of {quote(words)}. Write it like '{words}=25%', or use "
            "preflop, which solves it."
        )
    hands = opening_range(
        table, step.seat, "100%" if step.hands is None else step.hands, question.ranking
    )
    bet = None if limps else read_raise(table, step.seat, step.size, question.chips)
    if question.pool:
        opening_at(table, step.seat, hands, bet)  # which refuses a seat that has no such turn
        weights = pool_opening(question.pool, question.spot, step.seat, limps)
        hands = Range.of_hands(weights.round(3 - int(np.log10(weights.max()))))
    return opening_at(table, step.seat, hands, bet), hands


def _check_all_ins(spot: Spot, entered: Sequence[Step], steps: Sequence[Step]) -> None:
    for place, step in enumerate(entered):
        if step.verb not in ("all-in", "call") or (step.verb == "call" and not place):
            raise InputError(
                f"nash has no {quote(step.words(spot.table.positions))}: only one seat comes in "
                f"before the rest, which move all-in or fold. {_TRY_PREFLOP}"
            )
    seats = [step.seat for step in steps if not spot.opening or step.seat > spot.opening.seat]
    if seats != sorted(set(seats)):
        raise InputError("In nash a seat acts once. Give the actions in the order of play.")


def _asked(game: Game, seat: str | None, all_in: list[str], steps: Sequence[Step]) -> int | None:
    """`steps` are those after any opening. With no `seat`, it is the next to act after them."""
    turn = {each: place for place, each in enumerate(game.turns)}
    last = max((turn.get(step.seat, -1) for step in steps), default=-1)
    if seat is not None:
        number = find_decision(game, f"{seat}:{','.join(all_in)}".rstrip(":"))
        if turn[game.decisions[number].seat] <= last:
            raise InputError(f"The seat {quote(seat)} has had its turn. Name one that is to act.")
        return number
    for number, decision in enumerate(game.decisions if steps else ()):
        faces = [decision.positions[other] for other in decision.faces]
        if faces == all_in and turn[decision.seat] > last:
            return number
    if steps:
        raise InputError("Nobody has a decision left. Leave out the last action.")
    return None


def as_whole_round(question: Question, setup: PushFoldSetup) -> Question:
    """The same spot, as `preflop` has to be asked about it."""
    opening = setup.game.spot.opening
    asked = None if setup.asked is None else setup.game.decisions[setup.asked]
    after = [Step(seat, "all-in") for seat in asked.faces] if asked else []
    if opening:
        opener = next(step for step in question.after if step.verb != "fold")
        size = None if opening.is_limp else f"{exact(opening.bet)}bb"
        after.insert(0, Step(opening.seat, "raise" if size else "limp", size, opener.hands))
    locks = tuple(
        (decision.name, hands.text)
        for decision, hands in setup.habits.locks.items()
        # A lock on another line would cost time, and could not change the answer much.
        if not opening and (not asked or set(asked.faces) <= {*decision.faces, decision.seat})
    )
    seat = as_key(asked.position) if asked else None
    return replace(question, after=tuple(after), seat=seat, locks=locks, sizes=Sizes())
