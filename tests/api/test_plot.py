"""Results drawn on matplotlib figures."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader

from pushfold import InputError, break_even, price_call, solve_bluff, solve_nash, solve_preflop


def saved(figure, kind):
    figure.savefig(content := io.BytesIO(), format=kind)
    return content


@pytest.mark.slow
@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda: break_even("66+,AT+,A8s+"), "60.6"),
        (lambda: price_call(against="20%", pot=15, bet=10), "What to call with"),
        (lambda: price_call(equity="30%", pot=15, bet=10), "Needed: 28.6%"),
        (lambda: solve_bluff(3, 1), "Bluffing 1 into 3"),
        (lambda: solve_nash([10, 10]), "The table: 10 bb each"),
        (lambda: solve_nash([10, 10], seat="BB"), "BB against SB"),
        (lambda: solve_preflop([10, 10], after="SB limp"), "BB against SB's limp"),
    ],
)
def test_a_chart_goes_on_its_own_figure_or_within_the_axes_given(result, words):
    result, theirs = result(), Figure((12, 6))
    assert words in PdfReader(saved(result.plot(), "pdf")).pages[0].extract_text()
    assert result.plot(theirs.add_axes((0.6, 0.1, 0.35, 0.8))) is theirs
    assert words in PdfReader(saved(theirs, "pdf")).pages[0].extract_text()
    inked = np.asarray(Image.open(saved(theirs, "png")).convert("L")) < 128
    assert inked[:, 600:].any() and not inked[:, :600].any()


def test_a_notebook_is_given_a_picture():
    assert Image.open(io.BytesIO(solve_bluff(3, 1).plot()._repr_png_())).width == 2 * 566


def test_a_table_with_no_decision_has_nothing_to_plot():
    with pytest.raises(InputError, match="nothing to draw"):
        solve_nash([0.4, 10]).plot()
