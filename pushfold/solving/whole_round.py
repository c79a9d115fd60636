"""A question, put to the solver of the whole round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pushfold.errors import InputError
from pushfold.preflop.setup import RoundSetup, read_setup
from pushfold.solving.cache import solve_all, solve_once
from pushfold.solving.question import Question
from pushfold.spot.payoffs.protocol import as_they_stand
from pushfold.spot.solution import Solution

REFUSED = 10  # times the solver's limits: an answer that is further off may well be wrong


def round_setup(question: Question) -> RoundSetup:
    spot, sizes, after, seat = question.spot, question.sizes, question.after, question.seat
    setup = read_setup(
        spot,
        sizes,
        after,
        seat,
        question.locks,
        question.ranking,
        question.chips,
        also=question.also,
    )
    return replace(setup, call_scale=question.call_scale, pool=question.pool)


def solve_round(setup: RoundSetup) -> Solution:
    solution = trusted(solve_once(_key(setup), partial(_solve, setup)))
    if (plain := as_they_stand(setup.spot.payoffs)) is not setup.spot.payoffs:
        without = solve_round(replace(setup, spot=replace(setup.spot, payoffs=plain)))
        solution = replace(solution, without_future=without)
    return replace(solution, habits=setup.habits)


def solve_rounds(
    setups: Sequence[RoundSetup], description: str
) -> Iterator[tuple[str, Solution | InputError]]:
    """On every core: each one's digest, with its solution or why it has none."""
    # The fullest table goes first, to count or load the tables before any other process starts.
    # The rest keep their order, which mixes quick and slow, so the time left is a fair guess.
    fullest = sorted(setups, key=lambda setup: -setup.spot.table.seats)[:1]
    jobs = {_key(setup): partial(_solve, setup) for setup in (*fullest, *setups)}
    return ((digest, found) for (digest, _), found in solve_all(jobs, description))


def trusted(found: Solution | InputError) -> Solution:
    if isinstance(found, InputError):
        raise found
    return found


def _key(setup: RoundSetup) -> tuple[str, bool]:
    return setup.digest, setup.onward or setup.asked is None


def _solve(setup: RoundSetup) -> Solution | InputError:
    from pushfold.preflop.solver import solve_setup  # a kept solve needs no Numba

    try:
        _, solution = solve_setup(setup)
    except InputError as error:
        return error
    if solution.excess <= REFUSED:
        return solution
    return InputError(
        f"{solution.shortfall} That is too far off to advise on. Ask about one decision with "
        "--seat, give an opponent's range with --after or --lock, or use nash for all-in or fold."
    )
