"""Colours that read in grey, and under small type."""

import numpy as np
from matplotlib.colors import to_rgb

from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import ANY_STACK, STACKS, Cell, action_fills
from pushfold.report.drawing.heatmap import draw_cell
from pushfold.spot.betting import Action, ActionKind

BANDS = [band.fill for band in (*STACKS.legend(), ANY_STACK)]
KINDS = (ActionKind.FOLD, ActionKind.CALL, *[ActionKind.RAISE] * 3, ActionKind.ALL_IN)
PLAYS = action_fills([Action(kind) for kind in KINDS])


def lightness(colour):
    return np.array(to_rgb(colour)) ** 2.2 @ (0.2126, 0.7152, 0.0722)


def test_deeper_stacks_and_bigger_bets_are_darker():
    for fills in (BANDS, PLAYS):
        assert (np.diff([lightness(fill) for fill in fills]) < 0).all()


def test_a_small_cells_name_and_number_stand_out_on_every_fill():
    for fill in (*BANDS, *PLAYS):
        canvas = Canvas()
        draw_cell(canvas, Cell("10", fill), 0, 0, 20, 15, "A5s")
        name, number = (lightness(label.ink) for label in canvas.labels)
        # The contrast that WCAG asks of text.
        assert (lightness(fill) + 0.05) / (max(name, number) + 0.05) >= 4.5, fill
