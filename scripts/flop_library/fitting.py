"""From solved pots to a `Library`: hand patterns, components, and the regression's weights."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize

from pushfold.cards import COMBO_HAND, HAND_CHANCE, Floats, Integers
from pushfold.preflop.flops.buckets import BUCKETS, LEVELS, SHOWDOWN
from pushfold.preflop.flops.library import Library, Pots, describe, likeness

_TRAITS, _PATTERNS, _SIZE_PATTERNS, _COMPONENTS = 8, 72, 24, 112
_WEIGHTS = (1, 1.5, 0.5, 0.5, 1.5)  # of the edge and the sizes: under prizes an all-in counts most
_ROOTS = np.sqrt(HAND_CHANCE)


def hand_traits(boards: Integers) -> Floats:
    """[hand, trait] the main ways that hands differ in how often they flop a level or better."""
    cells = COMBO_HAND * BUCKETS[0] + boards[::4, :, 0]
    counts = np.bincount(cells[boards[::4, :, SHOWDOWN] > 0], minlength=169 * BUCKETS[0])
    shares = counts.reshape(169, -1, LEVELS) / counts.reshape(169, -1).sum(axis=1)[:, None, None]
    or_better = shares[..., ::-1].cumsum(axis=2).reshape(169, -1)
    usual = HAND_CHANCE @ or_better
    hands, sizes, _ = np.linalg.svd((or_better - usual) / np.sqrt(usual + 1e-3), False)
    return np.asarray(hands[:, :_TRAITS] * sizes[:_TRAITS])


def fit(pots: Pots, tables: Floats, traits: Floats) -> Library:
    """`tables` is [pot, table, hand, hand], from `solve_entry`."""
    patterns = _patterns(tables)
    onto = (patterns * HAND_CHANCE[:, None]).astype(np.float32)
    scales = np.array(_WEIGHTS, np.float32)[:, None, None]
    packed = np.array([onto.T @ entry @ onto for entry in tables]) * scales
    packed[:, 1:, _SIZE_PATTERNS:] = packed[:, 1:, :, _SIZE_PATTERNS:] = 0
    mean = packed.mean(axis=0)
    rest = (packed - mean).reshape(len(packed), -1)
    shares, sizes, _ = np.linalg.svd((rest @ rest.T).astype(float), hermitian=True)
    shares, sizes = shares[:, :_COMPONENTS], np.sqrt(sizes[:_COMPONENTS])
    components = ((shares / sizes).T @ rest).reshape(-1, *mean.shape)
    components = (np.concatenate((mean[None], components)) / scales).astype(np.float32)

    described = describe(pots, traits)
    reaches, noise = _likeliest(described, shares * sizes)
    alike = likeness(described / reaches, described / reaches)
    return Library(
        pots.sprs,
        pots.risks,
        np.rint(255 * pots.ranges).astype(np.uint8),
        traits,
        reaches,
        _weights(alike, shares * sizes, noise),
        components[:, 0].copy(),
        components[:, 1:, :_SIZE_PATTERNS, :_SIZE_PATTERNS].copy(),
        patterns.astype(np.float32),
    )


def _patterns(tables: Floats) -> Floats:
    """[hand, pattern] those that hold most of the edges. Each has a mean square of 1."""
    spread = np.zeros((169, 169))
    for entry in tables:
        edges = entry[0] * np.outer(_ROOTS, _ROOTS)
        spread += edges @ edges.T + edges.T @ edges
    return np.asarray(np.linalg.eigh(spread)[1][:, ::-1][:, :_PATTERNS] / _ROOTS[:, None])


def _likeliest(described: Floats, shares: Floats) -> tuple[Floats, float]:
    """The reaches, and the noise's share of the variance, that make the solved pots likeliest.

    See Rasmussen and Williams, "Gaussian Processes for Machine Learning", 2006, section 5.4.
    """
    count = len(described)

    def cost(logs: Floats) -> tuple[float, Floats]:
        points, noise = described / np.exp(logs[:-1]), np.exp(logs[-1])
        factor = cho_factor(likeness(points, points) + noise * np.eye(count))
        inverse = cho_solve(factor, np.eye(count))
        weights = inverse @ shares
        misfit = float((weights * shares).sum())
        pulls = (inverse - count * weights @ weights.T / misfit) / 2
        squares = (points**2).sum(axis=1)
        apart = np.sqrt(3 * (squares[:, None] + squares - 2 * points @ points.T).clip(0))
        bent = pulls * 3 * np.exp(-apart)
        slopes = 2 * (bent.sum(axis=1) @ points**2 - (points * (bent @ points)).sum(axis=0))
        total = count / 2 * np.log(misfit) + np.log(factor[0].diagonal()).sum()
        return total / count, np.append(slopes, noise * pulls.trace()) / count

    start = np.log(np.append(10 * described.std(axis=0) + 1e-3, 1e-3))
    found = np.exp(minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxfun": 25}).x)
    return found[:-1], float(found[-1])


def _weights(alike: Floats, shares: Floats, noise: float) -> Floats:
    """Small components are mostly noise, so each is smoothed to best predict a pot left out."""
    sizes, axes = np.linalg.eigh(alike)
    tried, errors = [], []
    for more in 3.0 ** np.arange(-3, 7):
        scaled = axes / (sizes + noise * more)
        tried.append(scaled @ (axes.T @ shares))
        errors.append(((tried[-1] / (scaled * axes).sum(axis=1)[:, None]) ** 2).mean(axis=0))
    return np.array(tried)[np.argmin(errors, axis=0), :, np.arange(shares.shape[1])].T
