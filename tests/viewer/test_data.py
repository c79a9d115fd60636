"""What the page is given to read."""

import pytest

from pushfold.study.sets.loading import load_set
from pushfold.study.sets.solving import solve_set
from pushfold.viewer.page import viewer_data

pytestmark = pytest.mark.slow


def test_only_the_sliders_own_ranges_are_left_out_of_the_callers(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        "format_version = 1\n[breakeven]\ntop = [12.5]\nranges = { 'Top regulars' = '9%' }"
    )
    callers = viewer_data([solve_set(load_set(str(path)))])["callers"]
    assert [caller["name"] for caller in callers] == ["Top regulars (mine)", "Low stakes pool"]
