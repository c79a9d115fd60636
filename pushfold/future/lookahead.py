"""What the later hands add after each way that the present hand can end.

There are thousands of those, and too many to follow for long. So each gets the next hand solved,
and only the main endings of all-in or fold get the hands after it. Any other ending takes that
further part from the nearest main ones in which the same seats are left.

Three seats that look one hand ahead have time to do better. There, the further part is what an
exact solve of the next hand adds to the rough one.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from pushfold.cards import Floats
from pushfold.future.endings import endings
from pushfold.future.later_hands import LaterHands, Tables
from pushfold.future.schedule import Schedule
from pushfold.nash.game import Game
from pushfold.nash.solver import solve_in_turn
from pushfold.progress import track
from pushfold.spot.payoffs.bounties import Bounties, with_heads_moved
from pushfold.spot.payoffs.field import ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import worth_before
from pushfold.spot.pots import FOLDED, Outcomes, settle_all
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table

RAREST = {
    2: 1e-5,
    3: 1e-4,
    4: 3e-4,
    5: 1e-3,
    6: 1e-3,
    7: 2e-3,
    8: 3e-3,
    9: 3e-3,
    10: 3e-3,
}  # by seats
_WHOLE = 4  # seats: up to so many, three-way pots and ties are main endings too
_CROWD = 4  # after a pot of more seats than this, no later hand is played
_STEPS = 16  # of the progress bar


class Lookahead:
    def __init__(self, model: Schedule, before: Floats) -> None:
        self._model, self._before = model, before
        self._later = LaterHands(model, before, RAREST[len(before)])
        self._known: dict[bytes, Floats] = {}

    def differences(self, outcomes: Outcomes) -> Floats:
        """[outcome, seat]"""
        blinds, found = self._model.blinds, np.zeros(outcomes.after.shape)
        lost = self._before - outcomes.after
        rows = (abs(lost) > 1.001 + blinds.ante + blinds.bb_ante).sum(axis=1) <= _CROWD
        tables = self._tables(outcomes).part(rows)
        keys = [row.tobytes() for row in np.hstack(tables[:2]).round(9) + 0.0]
        if new := {key: row for row, key in enumerate(keys) if key not in self._known}:
            unknown = tables.part(np.array([*new.values()]))
            added = self._later.add(unknown, 1, 1) + self._further(unknown.stacks)
            self._known.update(zip(new, added, strict=True))
        found[rows] = np.reshape([self._known[key] for key in keys], (-1, len(self._before)))
        return found

    def _tables(self, outcomes: Outcomes) -> Tables:
        model, heads = self._model.simpler, np.zeros(outcomes.after.shape)
        if isinstance(model, Bounties):
            heads = model.heads + outcomes.knockouts @ ((1 - model.cash) * np.array(model.heads))
        return Tables(outcomes.after, heads, np.ones(len(heads)))

    def _further(self, stacks: Floats) -> Floats:
        """[table, seat] by Shepard's inverse distance weighting."""
        further = np.zeros(stacks.shape)
        if self._model.hands == 1 and len(self._before) != 3:
            return further
        main, added = self._main
        kinds, main_kinds = (
            (each > 0) @ (1 << np.arange(each.shape[1])) for each in (stacks, main)
        )
        for kind in np.intersect1d(kinds, main_kinds):
            rows, known = kinds == kind, main_kinds == kind
            apart = ((np.sqrt(stacks[rows, None]) - np.sqrt(main[known])) ** 2).sum(axis=2)
            weights = (apart + 1e-12) ** -2
            further[rows] = weights @ added[known] / weights.sum(axis=1, keepdims=True)
        return further

    @cached_property
    def _main(self) -> tuple[Floats, Floats]:
        """The stacks after the main endings, and their further part."""
        model, seats = self._model, len(self._before)
        table = Table(tuple(self._before.tolist()), model.blinds, model.has_small_blind)
        places = endings(seats)
        if seats > _WHOLE:
            places = places[((places != FOLDED).sum(axis=1) < 3) & ((places == 0).sum(axis=1) == 1)]
        bets = np.where(places == FOLDED, table.posted, table.all_in_bets)
        paid = bets + table.antes  # the seat that has put in most does not fold
        real = (paid * (places != FOLDED)).max(axis=1) == paid.max(axis=1)
        bets, places = bets[real], places[real]
        tables = self._tables(settle_all(table, bets, places))
        if model.hands == 1:
            tables = tables.part(tables.stacks.min(axis=1) > 0)
            tables = tables.part(np.unique(tables.stacks.round(9), True, axis=0)[1])
            return tables.stacks, next_hand_adds(model, tables.stacks) - self._later.add(
                tables, 1, 1
            )
        parts = np.array_split(np.arange(len(places)), min(_STEPS, len(places)) if seats > 3 else 1)
        added = [
            self._later.add(tables.part(part), 1, model.hands)
            for part in track(parts, "Playing the later hands", len(parts))
        ]
        return tables.stacks, np.vstack(added) - self._later.add(tables, 1, 1)


def next_hand_adds(model: Schedule, stacks: Floats) -> Floats:
    """[table, seat] to its ICM worth, from the stacks of a hand in which nobody went out."""
    payoffs, factor = with_heads_moved(model.simpler, 1), model.rise if model.rises_at == 1 else 1.0
    tables = (Table(tuple(row), model.blinds) for row in np.roll(stacks, -1, axis=1).tolist())
    spots = [at_larger_blinds(table, payoffs, factor) for table in tables]
    solved = track(solve_in_turn(map(Game, spots)), "Playing the next hand", len(spots))
    added = [
        found.valuation.expected - worth_before(spot.payoffs, spot.stacks)
        for found, spot in zip(solved, spots, strict=True)
    ]
    return np.roll(np.reshape(added, stacks.shape), 1, axis=1)


def at_larger_blinds(table: Table, payoffs: IcmPayoffs | Bounties, factor: float) -> Spot:
    """The same chips, counted in a big blind that is so many times as large."""
    prizes = payoffs.simpler if isinstance(payoffs, Bounties) else payoffs
    if isinstance(field := prizes.field, ListedField):
        prizes = replace(prizes, field=ListedField(tuple(stack / factor for stack in field.stacks)))
    if isinstance(field, SpreadField):
        prizes = replace(prizes, field=replace(field, average=field.average / factor))
    return Spot(
        replace(table, stacks=tuple(stack / factor for stack in table.stacks)),
        replace(payoffs, simpler=prizes) if isinstance(payoffs, Bounties) else prizes,
    )
