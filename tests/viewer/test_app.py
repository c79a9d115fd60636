"""The app's own tabs, in Chromium with touch and in WebKit, against the real server."""

import json
import shlex
import shutil
import subprocess
import sys
import zipfile
from urllib.parse import urlencode

import pytest
from running_app import own_cache, running

import pushfold
from pushfold.study.histories.sources import EXAMPLE
from viewer.browsing import Viewer, cell
from viewer.webkit import WebKit

pytestmark = pytest.mark.slow

HEADS_UP = {"stacks": ["10", "10"]}
NAME = "<img src=x>"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    shutil.copytree(EXAMPLE.parents[3] / "tests/release/stored", folder / "charts/released")
    with running(folder, cache=own_cache(tmp_path_factory.mktemp("cache"))) as found:
        assert found.ask("/")[0] == 200
        yield found


@pytest.fixture
def chromium(browser, app):
    context = browser.new_context(viewport={"width": 390, "height": 664}, has_touch=True)
    yield (viewer := Viewer(context.new_page(), app.address))
    context.close()
    assert viewer.problems == []


@pytest.fixture(params=["chromium", "webkit"])
def phone(request, app):
    if request.param == "chromium":
        return request.getfixturevalue("chromium")
    return WebKit(request.getfixturevalue("webkit_driver"), app.address)


def at(viewer, spot, title):
    viewer.open(urlencode({"spot": json.dumps(spot)}))
    return showing(viewer, title)


def showing(viewer, title):
    viewer.expect("body:not(.stale) #chart-title", title)
    return viewer


def said(viewer, hand):
    return viewer.run(f"document.querySelector('{cell('chart', hand)}').getAttribute('aria-label')")


def paste(viewer, selector, text):
    field = f"Object.assign(document.querySelector({selector!r}), {json.dumps({'value': text})})"
    viewer.run(field + ".dispatchEvent(new Event('change', { bubbles: true }))")


def test_a_table_is_filled_in_and_its_command_gives_the_same_chart(phone):
    at(phone, HEADS_UP, "SB first in, 10 bb")
    assert "token" not in phone.run("location.href")
    phone.choose(**{"seat-count": "3"})
    phone.tap("#prize-details summary")
    paste(phone, "[name=payouts]", "1st $65.00\n2nd $35.00")
    paste(phone, '[aria-label="BB stack"]', "4")
    phone.choose(**{"asked-seat": "SB"})
    showing(phone, "SB (10 bb) first in")
    _, *words = shlex.split(phone.text("spot-command"))
    ran = subprocess.run([sys.executable, "-m", "pushfold", *words, "--json"], capture_output=True)
    answer = json.loads(ran.stdout)
    [own] = [each for each in answer["decisions"] if each["name"] == answer["asked"]]
    assert [seat["stack"] for seat in answer["seats"]] == [10, 10, 4]
    assert answer["unit"] == "prize"
    shown = phone.run("document.querySelector('#walk-plays [value=all-in] span').textContent")
    assert float(shown.rstrip("%")) == pytest.approx(own["percent"][-1], abs=0.3)


def test_a_hand_is_walked_and_the_address_holds_it(phone):
    at(phone, HEADS_UP, "SB first in").tap("#walk-plays [value=call]")
    showing(phone, "BB against SB's limp").tap("#walk-plays [value=all-in]")
    showing(phone, "SB against BB's all-in")
    showing(phone.reload(), "SB against BB's all-in, after its own limp").tap("#walk-back")
    showing(phone, "BB against SB's limp").tap("#walk-plays [value=fold]")
    phone.expect("#notice", "ends the betting")
    showing(phone.back(), "SB against BB's all-in")


def test_an_error_stands_beside_its_field_until_it_is_mended(phone):
    at(phone, HEADS_UP, "SB first in")
    paste(phone, "[name=rake]", NAME)
    phone.expect("label:has([name=rake][aria-invalid]) + #spot-problem", f"'{NAME}'")
    assert phone.run("document.querySelector('img')") is None
    paste(phone, "[name=rake]", "")
    showing(phone, "SB first in")
    assert phone.run("document.getElementById('spot-problem').hidden")


def test_painting_a_caller_shows_which_hands_change(phone):
    spot = HEADS_UP | {"all_in_or_fold": True, "locks": {"BB:SB": "random"}}
    assert said(at(phone, spot, "SB first in"), "76s").startswith("76s: fold")
    phone.choose(opponents="")
    phone.expect("body:not(.stale) #spot-changes", "changed their play")
    assert said(phone, "76s") == "76s: all-in, was fold"
    phone.choose(opponents="painted")
    phone.tap(cell("range", "AA"))
    phone.expect("body:not(.stale) #spot-command", "--lock")
    assert "BB:SB=KK-22" in phone.text("spot-command")


def test_a_pool_is_an_opponent(phone):
    at(phone, HEADS_UP, "SB first in").choose(opponents="low-stakes")
    phone.expect("body:not(.stale) #spot-command", "--pool low-stakes")


def test_a_pasted_hand_fills_the_table(phone):
    at(phone, HEADS_UP, "SB first in")
    paste(phone, "#pasted-hand", "What is this?")
    phone.expect("#spot-problem", "No hand could be read")
    paste(phone, "#pasted-hand", EXAMPLE.read_text().split("\n\n")[1])
    showing(phone, "BB (8.2 bb) against SB's all-in for 11 bb")
    stacks = phone.run("[...document.querySelectorAll('[name=stacks]')].map((each) => each.value)")
    assert stacks == ["1080", "1100", "820"]
    assert phone.text("chart-hand").startswith("KTo: call")


def test_a_spot_is_drilled_even_after_a_reload(phone):
    at(phone, HEADS_UP, "SB first in").tap("#drill-spot-solved")
    phone.expect("#drill-title", "SB first in, 10 bb")
    phone.reload().tap("#answer-fold")
    phone.expect("#verdict", "over a fold")


def test_a_recent_spot_is_listed_and_opens(phone):
    at(phone, {"stacks": ["5", "7"]}, "SB (5 bb) first in")
    at(phone, HEADS_UP, "SB first in").tap("details:has(#recent) summary")
    phone.expect("#recent li:nth-child(2)", "5/7 bb")
    phone.tap("#recent li:nth-child(2) button")
    showing(phone, "SB (5 bb) first in")


def test_a_newer_question_stops_a_long_one(phone):
    phone.open(
        urlencode({"spot": json.dumps({"stacks": ["23.4"] * 9, "after": "UTG limp, LJ limp"})})
    )
    phone.expect("#solving", "Solving")
    phone.choose(**{"seat-count": "2"})
    showing(phone, "SB first in, 23.4 bb")
    assert "UTG" not in phone.text("recent")


def test_a_zip_of_hands_is_reviewed_and_a_hand_opens_as_a_spot(phone, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "<b>.zip", "w") as archive:
        archive.writestr("hands.txt", EXAMPLE.read_text().replace("Hero", NAME))
    phone.open("tab=hands").upload(path, "#hand-files")
    phone.expect("#review-report", "2 mistakes in 4 decisions")
    assert "decisions" in phone.text("pool-report")
    assert phone.run("document.querySelector('img, #hands b')") is None
    phone.tap("#review-report li button")
    showing(phone, "against SB's all-in").choose(opponents="own")
    phone.expect("body:not(.stale) #spot-command", "pool.toml")


def test_a_folder_and_a_drop_are_read(chromium, tmp_path):
    (tmp_path / "inner").mkdir()
    shutil.copy(EXAMPLE, tmp_path / "inner")
    chromium.open("tab=hands").upload(tmp_path, "#hand-folder")
    chromium.expect("#review-report", "Read 4 hands")
    chromium.run(
        "const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File(['x'], 'a.txt'));"
        "dispatchEvent(new DragEvent('drop', { dataTransfer }))"
    )
    chromium.expect("#review-report", "a.txt', line 1: no hand from a site")


@pytest.mark.parametrize(
    ("kind", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("csv", b"decision")]
)
def test_the_handout_is_what_the_command_writes(chromium, tmp_path, kind, start):
    at(chromium, HEADS_UP, "SB first in")
    with chromium.page.expect_download() as download:
        chromium.tap(f"#handouts [value={kind}]")
    assert download.value.path().read_bytes().startswith(start)
    written = pushfold.solve_preflop([10, 10], seat="SB").save(tmp_path)
    assert download.value.suggested_filename in [path.name for path in written]


def test_the_folders_sets_are_there_too(phone):
    phone.open("tab=charts").expect("#chart-title", "bb")
    assert phone.values("game") != ["Your spots"]


def test_the_page_says_when_the_app_has_stopped(webkit_driver, tmp_path):
    with running(tmp_path) as app:
        viewer = at(WebKit(webkit_driver, app.address), HEADS_UP, "SB first in")
        app.stop()
    viewer.expect("#stopped", "The app has stopped")
    viewer.tap("#walk-plays [value=call]")
    viewer.expect("#spot-problem", "The app has stopped")
