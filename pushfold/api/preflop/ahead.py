"""A round that counts future hands, beside the one that plain ICM gives."""

from dataclasses import replace
from itertools import compress

from pushfold.api.preflop.decisions import RoundDecision
from pushfold.api.preflop.result import Preflop
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.spot.rounds import Round


def beside_icm(result: Preflop, plain: Round) -> Preflop:
    solved = result._round

    def compared(row: RoundDecision, number: int) -> RoundDecision:
        if (other := plain.numbers.get(solved.decisions[number].line)) is None:
            return row
        order, held = solved.order(number), solved.held(number)
        now, then = solved.strategy[number, order], plain.strategy[other, order]
        # A mix that only tips over is no news.
        moved = (now.argmax(axis=0) != then.argmax(axis=0)) & ((now - then).max(axis=0) > 0.5)
        moved &= (held > 0) & (plain.held(other) > 0)
        joins = (moved & (now.argmax(axis=0) == action) for action in range(len(order)))
        return replace(
            row,
            icm_percent=tuple((100 * then @ (plain.held(other) * HAND_CHANCE)).tolist()),
            future_joins=tuple(tuple(compress(HANDS, hands)) for hands in joins),
        )

    evs = zip(result.seats, plain.evs.tolist(), strict=True)
    return replace(
        result,
        seats=tuple(replace(seat, icm_ev=ev) for seat, ev in evs),
        decisions=tuple(compared(row, number) for number, row in enumerate(result.decisions)),
    )
