"""Addresses and drill records from when eight seats began with UTG1, and seven with UTG2."""

import json
import shutil
from pathlib import Path

import pytest

from pushfold.viewer.page import write_viewer

pytestmark = pytest.mark.slow


FOLDERS = Path(__file__).parents[1] / "release" / "folders"
OPENED = {"game": "Second, Opened, 8 seats", "ante": "no ante"}
POOL = {"game": "Second, Pool, 7 seats", "ante": "no ante"}


@pytest.fixture(scope="module")
def page_file(tmp_path_factory):
    out = tmp_path_factory.mktemp("former")
    for archive in FOLDERS.glob("*.zip"):
        shutil.unpack_archive(archive, out)
    return write_viewer(out)


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        ({"game": "First, 7 seats", "seat": "BB", "facing": "UTG2"}, "BB against UTG, "),
        (OPENED | {"variant": "UTG1 opens 10% to 2 bb", "seat": "UTG2"}, "UTG+1 over UTG's raise"),
        (
            OPENED | {"variant": "UTG2 opens 15% to 2 bb", "seat": "UTG2", "facing": "BB"},
            "UTG+1 against BB, after its own raise",
        ),
        (POOL | {"variant": "BB:UTG2 at 3%", "seat": "UTG2"}, "UTG first in"),
    ],
)
def test_an_old_address_shows_the_same_chairs(viewer, keys, title):
    assert viewer.open(**keys).text("chart-title").startswith(title)
    assert not viewer.page.is_visible("#notice")
    assert viewer.keys()["v"] == "3"
    assert viewer.reload().text("chart-title").startswith(title)


@pytest.mark.parametrize("seat", ["UTG1", "UTG+1", "UTG 1"])
def test_todays_address_takes_either_spelling(viewer, seat):
    viewer.open(v=3, **OPENED, variant="UTG opens 10% to 2 bb", seat=seat)
    assert viewer.text("chart-title").startswith("UTG+1 over UTG's raise")


def test_an_old_drill_keeps_its_seats(viewer):
    viewer.open(tab="drill", **OPENED, seats="UTG2", kinds="re-shove")
    assert "UTG+1 over UTG's raise" in viewer.text("drill-title")
    assert viewer.text("answer-fold") == "Not all-in"


def test_a_record_of_version_1_keeps_its_chairs_and_all_its_games(viewer):
    place = OPENED | {"variant": "UTG1 opens 10% to 2 bb", "seat": "UTG2", "facing": "nobody"}
    elsewhere = {"game": "8-max", "ante": "no ante", "variant": "", "seat": "UTG1"}
    miss = place | {"stack": "15", "hand": "KK"}
    counts = {"answered": 4, "missed": 1, "lost": 2}
    record = {
        "format_version": 1,
        "spots": [
            {"place": place, "title": "UTG2 over UTG1's raise", **counts, "lastMiss": miss},
            {"place": elsewhere, "title": "UTG1 first in", **counts, "lastMiss": elsewhere},
        ],
        "misses": [{"place": miss, "streak": 0, "due": 5}],
    }
    viewer.open().page.evaluate(
        "(text) => (localStorage['pushfold-drill'] = text)", json.dumps(record)
    )
    viewer.open(tab="drill", **OPENED)
    assert viewer.text("drill-title") == "KK: UTG+1 over UTG's raise, 15 bb (again)"
    assert viewer.text("weakest").startswith("UTG+1 over UTG's raise")
    viewer.tap("#answer-all-in")
    saved = json.loads(viewer.page.evaluate("localStorage['pushfold-drill']"))
    assert saved["format_version"] == 2
    assert [spot["answered"] for spot in saved["spots"]] == [5, 4]
    assert saved["spots"][1] == record["spots"][1]  # for a file that has its game to move
    viewer.tap("#weakest li:first-child a")
    assert viewer.text("chart-title").startswith("UTG+1 over UTG's raise")
