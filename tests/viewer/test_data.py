"""What the page is given to read."""

import shutil
from pathlib import Path

import pytest

from pushfold.study.sets.loading import load_set
from pushfold.study.sets.solving import solve_set
from pushfold.viewer.page import app_page, viewer_data, write_viewer

pytestmark = pytest.mark.slow


def test_only_the_sliders_own_ranges_are_left_out_of_the_callers(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        "format_version = 1\n[breakeven]\ntop = [12.5]\nranges = { 'Top regulars' = '9%' }"
    )
    callers = viewer_data([solve_set(load_set(str(path)))])["callers"]
    assert [caller["name"] for caller in callers] == ["Top regulars (mine)", "Low stakes pool"]


def test_the_app_takes_a_folders_data_from_its_viewer_only_while_that_is_up_to_date(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "release/stored", tmp_path / "set")
    page = write_viewer(tmp_path)
    page.write_text(page.read_text("utf-8").replace('"sets":[', '"sets":["marked",'), "utf-8")
    assert b"marked" in app_page(tmp_path).partition(b'id="data"')[2]
    shutil.copytree(tmp_path / "set", tmp_path / "another")
    assert b'"marked"' not in app_page(tmp_path)
