"""Small screens, paper, the dark, and a preview that runs no scripts."""

import io
from itertools import combinations

import pytest
from pypdf import PdfReader

from pushfold.cards import HANDS
from viewer.browsing import GAMES, NAMES, PRIZES, cell

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("size", [(390, 664), (320, 568), (664, 390)])
def test_a_tapped_hands_verdict_is_in_sight(viewer_on, size):
    viewer = viewer_on(*size).open(game=PRIZES)
    for hand in ("AKs", "T8o", "22"):
        viewer.tap(cell("chart", hand))
        assert viewer.text("chart-hand").startswith(hand)
        assert viewer.is_in_sight("#chart-hand")


def test_the_whole_grid_and_the_verdict_fit_a_phone_in_every_game(viewer):
    covered = []
    for game in viewer.open(hand="A5s").run(GAMES):
        viewer.choose(game=game)
        grid = viewer.box("#chart-grid")
        is_outdated = viewer.page.is_visible("#outdated")  # that warning comes before the grid
        if grid["y"] + grid["height"] > viewer.box("#chart-hand")["y"] and not is_outdated:
            covered.append(game)
    assert covered == []


def test_nothing_is_cut_off_at_320_px(viewer_on):
    viewer = viewer_on(320, 568).open(game="9-max", hand="A5s")
    for tab in ("charts", "breakeven", "drill"):
        viewer.tap(f"#tab-{tab}")
        assert viewer.page.evaluate("document.documentElement.scrollWidth") == 320
        overfull = "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)"
        assert viewer.page.eval_on_selector_all("button", overfull) == []


@pytest.mark.parametrize("landscape", [False, True])
def test_printing_takes_one_page(viewer, landscape):
    for keys, words in (
        ({"game": "9-max", "seat": "SB", "stack": 18, "hand": "K2o"}, "You are SB"),
        ({"game": PRIZES, "seat": "BB"}, "in chips"),
        ({"tab": "breakeven", "top": 60}, "Push up to this stack"),
    ):
        for paper in ("A4", "Letter"):
            printed = viewer.open(**keys).page.pdf(format=paper, landscape=landscape)
            (sheet,) = PdfReader(io.BytesIO(printed)).pages
            text = " ".join(sheet.extract_text().split())
            assert (words in text, "32o" in text, "Drill" in text) == (True, True, False)


@pytest.mark.parametrize("landscape", [False, True])
def test_the_longest_range_prints_on_one_page(viewer, landscape):
    longest = ",".join(f"{hand}:0.{1001 + 2 * n}" for n, hand in enumerate(HANDS))
    views = [{"tab": "breakeven", "caller": "own", "range": longest}]
    views += [{"game": game} for game in viewer.open().run(GAMES) if "best play" in game]
    for keys in views:
        printed = viewer.open(**keys).page.pdf(format="Letter", landscape=landscape)
        assert len(PdfReader(io.BytesIO(printed)).pages) == 1, keys


def test_dark_mode(viewer):
    background = "getComputedStyle(document.body).backgroundColor"
    light = viewer.open().page.evaluate(background)
    viewer.page.emulate_media(color_scheme="dark")
    assert viewer.page.evaluate(background) != light
    assert not viewer.page.is_visible("#unscripted")


@pytest.mark.parametrize("scripts", [False, True])
def test_with_scripts_off_or_an_old_browser_it_says_what_to_do(viewer_on, scripts):
    viewer = viewer_on(java_script_enabled=scripts)
    viewer.page.add_init_script("delete window.DecompressionStream")
    viewer.page.goto(viewer.address)
    assert "iPhone" in viewer.text("unscripted")
    assert viewer.page.locator("button:visible, select:visible").count() == 0
    book = viewer.page.locator("a:visible")
    assert (book.inner_text(), book.get_attribute("href")) == (NAMES, "names/names.pdf")


def test_nine_seats_are_drawn_apart(viewer_on):
    viewer = viewer_on(320, 568).open(game="9-max", seat="BB", facing="CO,SB")
    seats = [seat.bounding_box() for seat in viewer.page.locator("#chart-table .seat").all()]

    def overlap(one, other, start, size):
        ends = one[start] + one[size], other[start] + other[size]
        return min(ends) - max(one[start], other[start]) > 1

    assert len(seats) == 9
    for pair in combinations(seats, 2):
        assert not (overlap(*pair, "x", "width") and overlap(*pair, "y", "height"))
