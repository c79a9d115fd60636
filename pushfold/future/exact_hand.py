"""A hand that is about to be dealt, solved by `nash` itself."""

from dataclasses import replace

import numpy as np

from pushfold.cards import Floats
from pushfold.future.payoffs import Future
from pushfold.nash.game import Game
from pushfold.nash.solver import solve_in_turn
from pushfold.progress import track
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.field import ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import worth_before
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table


def next_hand_adds(model: Future, stacks: Floats) -> Floats:
    """[table, seat] to its ICM worth, from the stacks of a hand in which nobody went out."""
    payoffs, factor = model.simpler, model.rise if model.rises_at == 1 else 1.0
    if isinstance(payoffs, Bounties):
        payoffs = replace(payoffs, heads=(*payoffs.heads[1:], payoffs.heads[0]))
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
