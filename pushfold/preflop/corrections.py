"""At a fuller table, better values for the pots of three or more that matter most."""

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.equity.orders import PLACES, REORDER
from pushfold.equity.triples import against_two
from pushfold.preflop.crowded_pots import crowding
from pushfold.preflop.game import Game, Showdowns
from pushfold.preflop.showdowns import (
    hands_shown,
    overall_means,
    removal,
    rough_results,
    two_way_equities,
)
from pushfold.spot.pots import FOLDED

_MOST_POTS = 250  # of each size
_LEAST = 0.08  # a pot's relevance, times its stake in big blinds
_FAINT = 0.01  # of a range's likeliest hand: rarer ones are left out, which saves most of the work
_RIVALS = ((1, 2), (0, 2), (0, 1))  # of each place


def corrections(game: Game, ranges: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """What to add to `checked_down`'s values and means. `weights` say which terminals matter."""
    values, means = np.zeros((len(game.leaf_seats), 169)), np.zeros(game.bets.shape)
    moves = removal(ranges)
    weights = weights * np.sort(game.bets * game.showing)[:, -2]
    for every in game.showdowns:
        pots = np.argsort(-weights[every.terminals], kind="stable")[:_MOST_POTS]
        pots = pots[weights[every.terminals[pots]] > _LEAST]
        if every.size < 3 or not len(pots):
            continue
        group = Showdowns._make(column[pots] for column in every)
        hands, tilts = hands_shown(game, group, moves)
        rough = rough_results(two_way_equities(hands))
        if group.size == 3:
            better, overall = _counted(game, group, hands, _own(group, rough))
        else:
            results = rough + crowding(hands, tilts)
            better, overall = _own(group, results), overall_means(group, results, hands)
        values[group.leaves] = better - _own(group, rough)
        means[group.terminals] = np.nan_to_num(overall - overall_means(group, rough, hands))
    return values, means


def _own(group: Showdowns, results: Floats) -> Floats:
    return np.asarray((group.own_worth[:, :, None] @ results)[:, :, 0])


def _counted(game: Game, group: Showdowns, hands: Floats, rough: Floats) -> tuple[Floats, Floats]:
    """Three-way values and means. A hand whose cards the rivals hold keeps its `rough` value."""
    weights = hands / HAND_CHANCE
    weights[weights < _FAINT * weights.max(axis=2, keepdims=True)] = 0
    counts = against_two(*weights[:, _RIVALS].reshape(-1, 2, 169).swapaxes(0, 1))
    counts = counts.reshape(-1, 3, 169, len(PLACES))  # [terminal, place, hand, order]
    for place, rivals in enumerate(_RIVALS):
        counts[:, place] = counts[:, place][..., REORDER[*np.argsort((*rivals, place))]]
    places = np.full((len(hands), len(PLACES), game.table.seats), FOLDED)
    np.put_along_axis(places, group.seats[:, None], PLACES[None], axis=2)
    worth = game.worth(game.bets[group.terminals, None], places)  # [terminal, order, seat]
    own = np.take_along_axis(worth, group.seats[:, None], axis=2).swapaxes(1, 2)
    totals, orders = counts.sum(axis=3), np.einsum("tph,tpho->to", weights, counts)
    values = np.divide((counts @ own[..., None])[..., 0], totals, rough.copy(), where=totals > 0)
    total = orders.sum(axis=1, keepdims=True)
    return values, (orders[:, None] @ worth)[:, 0] / np.where(total > 0, total, np.nan)
