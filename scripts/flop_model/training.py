"""From solved pots to a `Network`, by gradient descent."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from flop_model.solving import SolvedPot, hand_traits
from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flop_edges import FORTUNES, FlopPots
from pushfold.preflop.flops.network import Network, gate, through
from pushfold.preflop.game import Worth

_TRAITS, _PATTERNS = 12, 20
_MEMBERS, _UNITS = 4, (128, 128, 128)
_EPOCHS, _BATCH, _RATE, _DECAY = 100, 256, 0.003, 0.45
_OUTPUT = 0.1  # the usual size of an output
_JITTER = 0.03  # of an input's deviation, so that the network cannot learn a pot by heart
_FORTUNE_WEIGHT = 0.1  # of a fortune's squared error, beside the edges'


class Seats(NamedTuple):
    """A row for each seat of a solved pot. Edges are in pots, as `FlopPots.units` has them."""

    tables: Integers  # the table that the pot is from
    sizes: Integers
    inputs: Floats
    terms: Floats  # [row, term, hand]
    scales: Floats  # of the terms
    weights: Floats  # [row, hand] how much each counts
    edges: Floats  # [row, hand]
    fortunes: Floats


class Examples(NamedTuple):
    """With outputs w, a row's squared error is that of `roots` @ w against `wanted`.

    That leaves out what no weights could fit, which is most of the noise of the deals.
    """

    roots: Floats  # [row, output, output]
    wanted: Floats  # [row, output]

    def misses(self, outputs: Floats, rows: Integers | slice = slice(None)) -> Floats:
        return np.asarray((self.roots[rows] @ outputs[..., None])[..., 0] - self.wanted[rows])


def seats_of(tables: Sequence[Sequence[SolvedPot]]) -> Seats:
    parts = [part for number, pots in enumerate(tables) for part in _seats(number, pots)]
    return Seats._make(np.concatenate(column) for column in zip(*parts, strict=True))


def _seats(number: int, solved: Sequence[SolvedPot]) -> Iterator[Seats]:
    for (size, is_fine), group in groupby(solved, lambda pot: (len(pot.ranges), pot.is_fine)):
        spots, flops, ranges, _, *found, _ = zip(*group, strict=True)
        edges, deals, fortunes = map(np.array, found)
        showing = [np.isin(np.arange(flop.table.seats), flop.seats) for flop in flops]
        pots = FlopPots(Worth(spots[0]), np.array([flop.bets for flop in flops]), np.array(showing))
        described, terms, hands = pots.inputs(np.array(ranges), _traits(), not is_fine)
        # A hand outside the range matters too, as it might join.
        weights = (HAND_CHANCE + hands) / 2 * deals / (deals + 30)
        in_pots = pots.scales / pots.units, weights, edges / pots.units[..., None]
        rows = (
            np.concatenate(each).astype("f4") for each in (described, terms, *in_pots, fortunes)
        )
        yield Seats(np.full(pots.seats.size, number), np.full(pots.seats.size, size), *rows)


def _traits() -> Floats:
    return hand_traits(_TRAITS).astype(np.float32)


def _patterns(seats: Seats) -> Floats:
    """[pattern, hand] those that hold most of the edges. Each has a mean square of 1."""
    edges = seats.edges * np.sqrt(HAND_CHANCE)
    edges /= 0.05 + np.linalg.norm(edges, axis=1, keepdims=True)
    ways = np.linalg.eigh(edges.T @ edges)[1].T[::-1][:_PATTERNS]
    return np.asarray(ways / np.sqrt(HAND_CHANCE), np.float32)


def _examples(seats: Seats, patterns: Floats) -> Examples:
    count = FORTUNES + seats.terms.shape[1] + len(patterns)
    roots, wanted = (np.zeros((len(seats.edges), *[count] * axes), "f4") for axes in (2, 1))
    roots[:, :FORTUNES, :FORTUNES] = _FORTUNE_WEIGHT**0.5 * np.eye(FORTUNES)
    wanted[:, :FORTUNES] = _FORTUNE_WEIGHT**0.5 * seats.fortunes
    for row, own in enumerate(seats.terms):
        terms = np.vstack((own, patterns), dtype=float) * seats.scales[row]
        weighted = terms * seats.weights[row]
        root = np.linalg.cholesky(weighted @ terms.T + 1e-5 * np.eye(len(terms)))
        roots[row, FORTUNES:, FORTUNES:] = root.T
        wanted[row, FORTUNES:] = np.linalg.solve(root, weighted @ seats.edges[row])
    return Examples(roots, wanted)


def train(seats: Seats) -> tuple[Network, Floats]:
    """The network, and each row's error in pots, by the one member that never saw its table."""
    patterns, inputs, unseen = _patterns(seats), seats.inputs, seats.tables % _MEMBERS
    bounds, deviations = np.quantile(inputs, (0.0005, 0.9995), axis=0), inputs.std(axis=0) + 1e-6
    scales = np.vstack((bounds, inputs.mean(axis=0), deviations))
    network, rows = (
        Network(_traits(), patterns, scales, [], np.ones(())),
        _examples(seats, patterns),
    )
    seen = [np.flatnonzero(unseen != member) for member in range(_MEMBERS)]
    members = on_all_cores(partial(_descend, network.scaled(inputs), rows), seen)
    network = replace(network, layers=[np.array(layer) for layer in zip(*members, strict=True)])

    misses = np.array([rows.misses(own)[:, FORTUNES:] for own in network.outputs(inputs)])
    held_out = misses[unseen, np.arange(len(unseen))]
    errors = np.linalg.norm(held_out, axis=1)
    deviations, is_fine = np.sqrt(misses.var(axis=0).sum(axis=1)), inputs[:, 0] == 0
    return replace(network, doubt=np.median((errors / deviations)[is_fine])), errors


def _descend(inputs: Floats, rows: Examples, seen: Integers) -> list[Floats]:
    """AdamW (Loshchilov and Hutter, 2019) on the mean of the errors, which odd pots cannot sway."""
    random, sizes = (
        np.random.default_rng(len(seen)),
        (inputs.shape[1], *_UNITS, rows.wanted.shape[1]),
    )
    layers = [
        random.normal(0, 0.6 / ins**0.5, (ins + 1, outs)).astype(np.float32)
        for ins, outs in pairwise(sizes)
    ]
    layers[-1] *= 0.1
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps, noise = _EPOCHS * len(seen) // _BATCH, _JITTER * random.normal(0, 1, inputs.shape)
    noise = noise.astype(np.float32)
    for step in range(1, steps + 1):
        batch, others = random.choice(seen, (2, _BATCH))
        rate = _RATE * min(step / 100, 1 - step / steps)
        slopes = _slopes(layers, inputs[batch] + noise[others], rows, batch)
        for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer[:-1] *= 1 - rate * _DECAY
            layer -= rate * (1 - 0.99**step) ** 0.5 * mean / (np.sqrt(square) + 1e-8)
    return [*layers[:-1], _OUTPUT * layers[-1]]


def _slopes(layers: list[Floats], inputs: Floats, rows: Examples, batch: Integers) -> list[Floats]:
    """Of the batch's mean error, in each layer's weights."""
    intos, bends = [inputs], []
    for layer in layers[:-1]:
        sums = through(layer, intos[-1])
        gates = gate(sums)
        intos.append(sums * gates)
        bends.append(gates + intos[-1] * (2 - gates))
    misses = rows.misses(_OUTPUT * through(layers[-1], intos[-1]), batch)
    misses /= len(batch) * np.sqrt((misses**2).sum(axis=1, keepdims=True) + 1e-5)
    back, slopes = (misses[:, None] @ rows.roots[batch])[:, 0], []
    for layer, into in zip(layers[::-1], intos[::-1], strict=True):
        slopes.append(np.vstack((into.T @ back, back.sum(axis=0))))
        back = back @ layer[:-1].T * bends.pop() if bends else back
    return slopes[::-1]
