"""From solved pots to a `Network`, by gradient descent."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.preflop.flop_edges import FlopPots, hand_terms
from pushfold.preflop.flops.games import Flop
from pushfold.preflop.flops.library import Library, edge_scale
from pushfold.preflop.flops.network import Network, doubt_terms, through
from pushfold.spot.spot import Spot

_MEMBERS, _UNITS = 5, 40
_STEPS, _BATCH, _RATE, _DECAY = 3000, 256, 0.01, 5e-4


class SolvedPot(NamedTuple):
    spot: Spot
    flop: Flop
    ranges: Floats  # [place, hand]
    edges: Floats  # [place, hand] in the payoffs' unit
    deals: Floats  # [place, hand] how many each edge is from


class Examples(NamedTuple):
    """A row for each seat of a pot. With weights w, its squared error is (w - best) G (w - best).

    That leaves out what no weights could fit, which is nearly all the noise of the deals.
    """

    tables: Integers  # the table that the pot is from
    inputs: Floats
    grams: Floats  # [row, term, term] G
    best: Floats  # [row, term]

    def errors(self, weights: Floats) -> Floats:
        """[..., row] the root mean square over the hands, in pots."""
        apart = weights - self.best
        return np.asarray(np.sqrt(np.einsum("...ra,rab,...rb->...r", apart, self.grams, apart)))


def examples(tables: Sequence[Sequence[SolvedPot]], kind: str, library: Library) -> Examples:
    found = []
    for number, solved in enumerate(tables):
        for spot, flop, ranges, edges, deals in solved:
            showing = np.isin(np.arange(spot.table.seats), flop.seats)
            pots = FlopPots(spot, np.array([flop.bets]), showing[None])
            if pots.kind != kind:
                continue
            inputs, plain = pots.inputs(ranges[None], library), hand_terms(library)
            terms = np.stack(np.broadcast_arrays(*(t[0] for t in inputs.terms), *plain), axis=1)
            terms = terms * edge_scale(pots.sprs)
            # A hand outside the range matters too, as it might join.
            weighted = terms * ((HAND_CHANCE + inputs.hands[0]) / 2 * (deals > 0))[:, None]
            grams = weighted @ terms.swapaxes(1, 2) + 1e-7 * np.eye(terms.shape[1])
            wanted = edges / pots.units[0, :, None] - inputs.edges[0]
            best = np.linalg.solve(grams, weighted @ wanted[..., None])[..., 0]
            found.append((np.full(pots.size, number), inputs.described[0], grams, best))
    return Examples(*map(np.concatenate, zip(*found, strict=True)))


def train(rows: Examples) -> tuple[Network, Floats]:
    """The network, and each row's error by the one member that never saw its table."""
    random, unseen = np.random.default_rng(0), rows.tables % _MEMBERS
    sizes = rows.inputs.shape[1], _UNITS, _UNITS, rows.best.shape[1]
    layers = [
        (random.normal(0, scale / ins**0.5, (_MEMBERS, ins + 1, outs))).astype(np.float32)
        for ins, outs, scale in zip(sizes, sizes[1:], (1, 1, 0.01), strict=False)
    ]
    bounds = np.quantile(rows.inputs, (0.002, 0.998), axis=0)
    network = Network(bounds, *layers, np.zeros(0))  # type: ignore[call-arg]
    scaled, held_out = network.scaled(rows.inputs), np.empty(len(unseen))
    for member in range(_MEMBERS):
        own = [layer[member] for layer in layers]
        _descend(own, scaled, rows, np.flatnonzero(unseen != member), random)
        held_out[unseen == member] = rows.errors(_forward(own, scaled)[-1])[unseen == member]
    terms = doubt_terms(scaled)
    doubt = np.linalg.solve(terms.T @ terms + np.eye(terms.shape[1]), terms.T @ np.log(held_out))
    doubt[0] += np.log(np.mean(held_out / np.exp(terms @ doubt)))
    return replace(network, doubt=doubt), held_out


def _forward(layers: list[Floats], scaled: Floats) -> list[Floats]:
    """What goes into each layer, and what comes out of the last."""
    first = np.tanh(through(layers[0], scaled))
    second = np.tanh(through(layers[1], first))
    return [scaled, first, second, through(layers[2], second)]


def _descend(
    layers: list[Floats],
    scaled: Floats,
    rows: Examples,
    seen: Integers,
    random: np.random.Generator,
) -> None:
    """Adam (Kingma and Ba, 2015) on the mean of the rows' errors, which odd pots cannot sway."""
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(1, _STEPS + 1):
        batch = random.choice(seen, _BATCH)
        *inputs, weights = _forward(layers, scaled[batch])
        apart = weights - rows.best[batch]
        slopes = (rows.grams[batch] @ apart[..., None])[..., 0]
        slopes /= _BATCH * np.sqrt((slopes * apart).sum(axis=1, keepdims=True) + 1e-5)
        for number in (2, 1, 0):
            layer, into = layers[number], inputs[number]
            slope = np.vstack((into.T @ slopes + _DECAY * layer[:-1], slopes.sum(axis=0)))
            slopes = slopes @ layer[:-1].T * (1 - into**2)
            means[number] += 0.1 * (slope - means[number])
            squares[number] += 0.01 * (slope**2 - squares[number])
            spread = np.sqrt(squares[number] / (1 - 0.99**step)) + 1e-8
            layer -= (
                _RATE * (1 - step / _STEPS) * (0.1 if number == 2 else 1) * means[number] / spread
            )
