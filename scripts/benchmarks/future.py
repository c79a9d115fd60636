"""Future hands: their speed, and their error against the slow way."""

import numpy as np

from benchmarks.exact_future import ExactFuture
from benchmarks.measuring import program, report
from benchmarks.rounds import ANTE, PRIZES, UNEQUAL
from pushfold.future.endings import endings
from pushfold.future.later_hands import LaterHands, Tables
from pushfold.future.lookahead import RAREST
from pushfold.future.payoffs import Future
from pushfold.nash.game import Game
from pushfold.nash.response import value
from pushfold.nash.solver import solve
from pushfold.nash.valuation import best_response_gains
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


def future() -> None:
    """Whole processes, with a warm cache. Each also solves its spot by plain ICM."""

    def question(seats: int, hands: int) -> tuple[object, ...]:
        stacks, prizes = (",".join(map(str, row)) for row in (UNEQUAL[:seats], PRIZES[: seats - 1]))
        return "--stacks", stacks, "--payouts", prizes, "--bb-ante", 1, "--future", hands

    program("nash", *question(4, 1))
    program("nash", *question(3, 2))
    for seats, hands, target in (
        (3, 1, None),
        (3, 4, 5),
        (6, 2, 10),
        (6, 3, 9),
        (6, 4, 180),
        (9, 2, 30),
        (9, 3, None),
    ):
        elapsed, memory = program("nash", *question(seats, hands))
        report(f"nash, {seats} seats and {hands} future hands", elapsed, target)
        report("  memory", memory, 2000, "MB")


def future_errors() -> None:
    """Against every later hand solved by `nash`. Errors are in the mean worth of a big blind."""
    for stacks, blinds, prizes, hands in (
        ((2.5, 10, 10), Blinds(ante=0.1), (65, 35), 1),
        ((12, 4, 7), ANTE, (50, 30, 20), 1),
        ((3, 15, 2), Blinds(), (50, 50), 1),
        ((2.5, 10, 10), Blinds(ante=0.1), (65, 35), 2),
        ((4, 14, 8, 11), ANTE, (50, 30, 20), 1),
        ((9, 3, 15, 12, 7), Blinds(ante=0.125), (40, 30, 20, 10), 1),
    ):
        table, icm = Table(stacks, blinds), IcmPayoffs.of(prizes, len(stacks))
        game = Game(Spot(table, ExactFuture(icm, hands, blinds)))
        true = solve(game).valuation
        name = f"{'/'.join(map(str, stacks))} bb, {hands} ahead"
        for how, payoffs in (("", Future(icm, hands, blinds)), ("by plain ICM, ", icm)):
            found = solve(Game(Spot(table, payoffs))).valuation
            gains = best_response_gains(
                value(game, found.frequencies), np.ones(len(true.gains), bool)
            )
            target = 0.001 if (len(stacks), hands, how) == (3, 1, "") else None
            report(f"{name}: {how}exploitable by", 100 * gains.max() / sum(prizes), target, "%")
            error = abs(found.expected - true.expected).max()
            report(
                "  the worst EV is out by",
                error / big_blind_worth(icm, game.spot.stacks).mean(),
                None,
                "bb",
            )


def future_pruning() -> None:
    """What is lost by sampling the rare endings: against a sample 30 times as large."""
    for seats, hands in ((3, 6), (4, 6), (6, 2), (6, 4), (9, 2), (9, 3)):
        stacks, icm = np.array([UNEQUAL[:seats]], float), IcmPayoffs.of(PRIZES[: seats - 1], seats)
        added = [
            LaterHands(Future(icm, hands, ANTE), stacks[0], rarest).add(
                Tables(stacks, 0 * stacks, np.ones(1)), 1, hands
            )
            / big_blind_worth(icm, stacks[0]).mean()
            for rarest in (RAREST[seats], RAREST[seats] / 30)
        ]
        name = f"{seats} seats ({len(endings(seats))} endings), {hands} hands: the worst seat"
        report(name, abs(added[0] - added[1]).max(), None, "bb")
        report("  of all that the hands add", abs(added[1]).max(), None, "bb")


GROUPS = (future, future_errors, future_pruning)
