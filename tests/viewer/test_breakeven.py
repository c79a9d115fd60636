"""The Break-even tab, against the Python API."""

import pytest

from pushfold import break_even, read_range
from pushfold.report.drawing.cells import stack_text
from pushfold.viewer.page import write_viewer
from viewer.browsing import cell

pytestmark = pytest.mark.slow


TIGHT = "Very tight (Heads-up)"


def assert_break_even(viewer, call, **antes):
    expected = break_even(call, **antes).hands
    texts = {hand: stack_text(row.break_even_bb or float("inf")) for hand, row in expected.items()}
    assert viewer.grid("breakeven", "cell.lastChild.textContent") == texts
    assert viewer.calling_range() == read_range(call).text


@pytest.fixture
def painted(viewer):
    viewer.open(tab="breakeven", caller=TIGHT).tap(cell("paint", "55"))
    assert viewer.calling_range() == "55+,A8s+,ATo+"
    return viewer


def test_sliding_the_calling_range(viewer):
    viewer.open(tab="breakeven")
    for width, ante, antes in [
        (0, "no ante", {}),
        (7, "12.5% ante", {"ante": 0.125}),
        (33, "big-blind ante", {"bb_ante": 1}),
        (100, "no ante", {}),
    ]:
        viewer.choose(ante=ante)
        viewer.page.fill("#top", str(width))
        assert_break_even(viewer, f"{width}%", **antes)
    x, y = viewer.centre("#top")
    viewer.touch((x - 40, y), (x - 20, y), (x, y))
    assert viewer.text("top-label") == "Top 50%"


def test_the_working_is_in_sight(viewer):
    viewer.open(tab="breakeven", caller=TIGHT).tap(cell("breakeven", "ATo"))
    for words in ("60.55 bb", "91.92%", "8.08% (99 combos)", "35.50%"):
        assert words in viewer.text("breakeven-hand")
    assert viewer.is_in_sight("#breakeven-hand")


@pytest.mark.parametrize("start", ["#top", cell("paint", "T6s")])
def test_a_swipe_scrolls_and_leaves_the_range(painted, start):
    x, y = painted.centre(start)
    painted.touch(*((x + step / 5, y - step) for step in range(0, 90, 10)))
    painted.page.wait_for_function("() => scrollY > 20")
    assert painted.calling_range() == "55+,A8s+,ATo+"


def test_a_painted_range_outlasts_menus_tabs_and_a_reload(painted):
    painted.choose(ante="12.5% ante", caller="Top x%")
    painted.tap("#tab-charts")
    assert painted.values("ante") == ["12.5% ante"]
    painted.choose(ante="big-blind ante")
    painted.tap("#tab-breakeven")
    painted.choose(caller="own")
    assert_break_even(painted.reload(), "55+,A8s+,ATo+", bb_ante=1)


def test_clear_and_undo(painted):
    painted.page.fill("#top", "40")
    painted.tap("#clear")
    assert painted.calling_range() == "none"
    for text in ("40%", "55+,A8s+,ATo+", "66+,A8s+,ATo+"):
        painted.tap("#undo")
        assert painted.calling_range() == read_range(text).text
    assert painted.page.is_disabled("#undo")


def test_a_fast_drag_paints_every_cell_as_one_step(painted):
    painted.touch(*(painted.centre(cell("paint", hand)) for hand in ("KQs", "K2s")))
    assert painted.calling_range() == "55+,A8s+,ATo+,K2s+"
    mouse = painted.page.mouse
    mouse.move(*painted.centre(cell("paint", "AA")))
    mouse.down()
    mouse.move(*painted.centre(cell("paint", "TT")))
    mouse.up()
    assert_break_even(painted, "99-55,A8s+,ATo+,K2s+")
    # By mouse: so soon after a fast swipe, Chromium may take a tap for the end of a fling.
    for before in ("55+,A8s+,ATo+,K2s+", "55+,A8s+,ATo+"):
        painted.page.click("#undo")
        assert painted.settled().calling_range() == before


def test_a_right_click_does_not_paint_and_a_key_does(painted):
    painted.page.click(cell("paint", "72o"), button="right")
    painted.page.press(cell("paint", "32s"), "Space")
    assert painted.calling_range() == "55+,A8s+,ATo+,32s"


def test_a_painted_range_is_not_called_a_top(viewer):
    viewer.open(tab="breakeven").tap(cell("paint", "72o"))
    assert viewer.page.inner_text("#caller :checked").startswith("Your range 1: ")
    assert viewer.text("top-label") == f"Calls {read_range('top 15%,72o').percent:.1f}%"
    assert "top" not in viewer.text("breakeven-notes").lower()


def test_pasting_a_range(painted):
    painted.type("paste", "44+, AsAs")
    assert "“AsAs” is not a hand" in painted.text("paste-problem")
    assert painted.calling_range() == "55+,A8s+,ATo+"
    painted.type("paste", "44+, A8+, KQs:50%")
    assert_break_even(painted, "44+,A8+,KQs:0.5")
    assert not painted.page.is_visible("#paste-problem")
    painted.type("paste", "44+, AsKs")
    assert_break_even(painted, "44+,AKs:0.25")


def test_a_folder_with_no_nash_charts_has_only_this_tab(viewer, tmp_path):
    viewer.address = write_viewer(tmp_path).as_uri()
    assert_break_even(viewer.open(), "15%")
    assert viewer.page.locator("nav button:visible").all_text_contents() == ["Break-even"]


def test_the_bundled_pool_is_an_opponent(viewer):
    viewer.open(tab="breakeven", caller="Low stakes pool", ante="12.5% ante")
    hands = break_even(pool="low-stakes", ante=0.125).hands
    texts = {hand: stack_text(row.break_even_bb, 30) for hand, row in hands.items()}
    assert viewer.grid("breakeven", "cell.lastChild.textContent") == texts
    assert "Winamax" in viewer.text("breakeven-notes")


def test_a_hand_that_sometimes_calls_is_filled_that_far(viewer):
    viewer.open(tab="breakeven", caller="own", range="AA:0.9,72o:0.1")
    fills = viewer.grid("paint", "cell.style.background")
    assert ("90%" in fills["AA"], "10%" in fills["72o"], fills["KK"]) == (True, True, "")
