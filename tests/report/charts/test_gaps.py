"""A cell's number never runs over a wide gap, and its note leaves nothing out."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushfold.cards import HANDS
from pushfold.report.charts.csv_tables import threshold_frame
from pushfold.report.charts.threshold_chart import deepest_chart, threshold_grid
from pushfold.study.sets.thresholds import exceptions, last_printed

pytestmark = pytest.mark.slow


@given(st.lists(st.booleans(), min_size=2, max_size=30), st.sampled_from([0.1, 0.5, 1, 2]))
def test_the_number_and_its_exceptions_give_back_every_depth(flags, step):
    all_in, depths = np.array(flags), 2 + step * np.arange(len(flags))
    last, (gaps, beyond) = last_printed(depths, all_in), exceptions(depths, all_in)
    read = np.arange(len(flags)) <= (-1 if last is None else last)
    for first, end in gaps:
        assert (end - first + 1) * step <= 1.5 + 1e-9
        read[first : end + 1] = False
    for first, end in beyond:
        read[first : end + 1] = True
    assert read.tolist() == flags


@pytest.mark.parametrize(
    ("folds", "cell", "note", "number"),
    [
        ((8, 13), ["7.75*", "13.25+"], "A3s also at 13.25+ bb", 7.75),
        ((8, 8.5), ["16+*"], "A3s not at 8-8.5 bb", 16),
        ((2, 9), ["\u2013*", "9.25+"], "A3s also at 9.25+ bb", np.nan),
    ],
)
def test_a_hand_with_a_gap(solved, read, folds, cell, note, number):
    series, hand = solved("learn").series[0], HANDS.index("A3s")
    printed = np.ones_like(series.printed)
    printed[:, 0, hand] = (series.depths < folds[0]) | (series.depths > folds[1])
    series = replace(series, printed=printed)
    (sheet,) = read([deepest_chart(series, 0, None)])
    assert sheet.grids()[0][hand][1] == ["A3s", *cell]
    assert note in sheet.text
    assert "jagged" in sheet.text
    assert sum(cell.text.endswith("*") for cell in threshold_grid(series, 0).cells) == 1
    charted = threshold_frame(series, 0).set_index("hand").loc["A3s", "chart_bb"]
    assert charted == pytest.approx(number, nan_ok=True)
