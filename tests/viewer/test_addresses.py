"""The address as the mirror of the view, and the addresses that a release wrote."""

import pytest

from viewer.browsing import cell

pytestmark = pytest.mark.slow


# As the page of release 5636a7c wrote them, with the chart that it showed. Its widths are given
# where they were exact: at two and three seats.
RELEASED_CHARTS = {
    "tab=charts&game=Heads-up&ante=no+ante&seat=SB&facing=nobody&stack=10": (
        "SB first in, 10 bb: all-in 58.3%"
    ),
    "tab=charts&game=Heads-up&ante=12.5%25+ante&seat=BB&facing=SB&stack=7.5&hand=K5s": (
        "BB against SB, 7.5 bb: call 51.8%"
    ),
    "tab=charts&game=Spin&ante=no+ante&seat=BB&facing=BTN%2CSB&stack=10": (
        "BB against BTN and SB, 10 bb: call 13.1%"
    ),
    "tab=charts&game=Bubble%2C+ICM+50%2F30%2F20&ante=no+ante&seat=SB&facing=BTN&stack=10": (
        "SB against BTN, 10 bb"
    ),
    "tab=charts&game=Bubble%2C+chips&ante=no+ante&seat=SB&facing=nobody&stack=10": (
        "SB first in, 10 bb"
    ),
    "tab=charts&game=9-max&ante=big-blind+ante&seat=UTG1&facing=nobody&stack=10": (
        "UTG+1 first in, 10 bb"
    ),
}
BREAK_EVEN = "tab=breakeven&game=Heads-up&ante=no+ante&seat=SB&facing=nobody&stack=10"
DRILL = "tab=drill&game=Spin&ante=no+ante&seat=SB&facing=nobody&stack=10"


def test_released_charts(viewer):
    for address, title in RELEASED_CHARTS.items():
        assert viewer.open(address).text("chart-title").startswith(title)
        assert viewer.page.url.endswith(f"#v=3&{address}")
        assert not viewer.page.is_visible("#notice")


def test_released_painted_ranges(viewer):
    viewer.open(
        f"{BREAK_EVEN}&caller=Top+x%25&blinds=big-blind+ante&top=20&added=72o&removed=A2s&hand=K9s"
    )
    assert viewer.calling_range() == "33+,A3s+,A4o+,KTs+,KQo,72o"
    assert viewer.values("ante") == ["big-blind ante"]
    assert viewer.text("breakeven-hand").startswith("K9s")
    viewer.open(f"{BREAK_EVEN}&caller=Very+tight+%28Heads-up%29&blinds=no+ante&added=55")
    assert viewer.calling_range() == "55+,A8s+,ATo+"
    assert not viewer.page.is_visible("#notice")


def test_released_drills(viewer):
    assert viewer.open(DRILL).text("drill-summary").startswith("only SB first in")
    assert "SB first in" in viewer.text("drill-title")
    assert viewer.open(f"{DRILL}&every=yes").text("drill-summary").startswith("every spot")
    assert viewer.reload().text("drill-summary").startswith("every spot")


def test_back_returns_to_the_last_view(viewer):
    viewer.open().choose(game="Spin", seat="BTN")
    viewer.tap(cell("chart", "K2o"), "#tab-breakeven")
    assert viewer.back().text("chart-hand").startswith("K2o")
    assert viewer.page.title() == "BTN first in, 10 bb - Spin, no ante - pushfold"
    viewer.back().back()
    assert viewer.values("game") == ["Heads-up"]
    viewer.page.go_forward()
    viewer.page.wait_for_function("() => document.title.includes('Spin')")


def test_a_slide_is_one_step_back(viewer):
    x, y = viewer.open().centre("#stack")
    viewer.touch(*((x - step, y) for step in range(0, 70, 10)))
    assert float(viewer.values("stack-typed")[0]) < 5
    assert viewer.back().values("stack-typed") == ["10"]


def test_an_address_that_is_late_does_not_overwrite_the_view_before(phone):
    # The page's short timers are held, and fall due just as Back lands.
    phone.open("stack=10").run("""(() => {
      const [due, start, stop] = [new Set(), setTimeout, clearTimeout];
      window.setTimeout = (run, wait) => (wait < 1000 ? due.add(run) && run : start(run, wait));
      window.clearTimeout = (timer) => due.delete(timer) || stop(timer);
      addEventListener("popstate", () => due.forEach((run) => run()));
    })()""")
    phone.tap("#shallower", "#shallower")
    assert phone.values("stack-typed") == ["8"]
    assert phone.back().values("stack-typed") == ["10"]


def test_an_address_that_is_edited_is_followed(phone):
    phone.open("stack=10").run("location.hash = 'game=Spin&seat=BTN&stack=5'")
    phone.expect("#chart-title", "BTN first in, 5 bb")
    assert phone.back().values("game", "stack-typed") == ["Heads-up", "10"]


def test_alt_left_is_left_to_the_browser(viewer):
    page = viewer.open().page
    page.evaluate("addEventListener('keydown', (key) => (window.taken = key.defaultPrevented))")
    for key, taken in (("ArrowLeft", True), ("Alt+ArrowLeft", False)):
        page.press(cell("chart", "KK"), key)
        assert page.evaluate("taken") is taken


def test_a_reload_keeps_the_view(viewer):
    viewer.open().choose(game="9-max", seat="BB", facing="CO,BTN")
    viewer.tap("#deeper", cell("chart", "TT"))
    shown = [viewer.text(name) for name in ("chart-title", "chart-hand")]
    assert shown[0].startswith("BB against CO and BTN, 18 bb")
    viewer.reload()
    assert [viewer.text(name) for name in ("chart-title", "chart-hand")] == shown


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"game": "7-max", "seat": "CO"}, "no game “7-max” and no seat “CO”"),
        ({"game": "Spin", "seat": "SB", "facing": "CO"}, "no chart against CO's all-in"),
        ({"tab": "constructor", "stack": "x", "hand": "Zz"}, "no stack “x” and no hand “Zz”"),
        ({"tab": "breakeven", "caller": "Gone", "added": "72o", "top": "-1"}, "no range “Gone”"),
        ({"tab": "drill", "seats": "CO", "to": "x"}, "“CO” and no stack “x”"),
    ],
)
def test_an_address_that_names_something_missing_says_so(viewer, keys, words):
    assert words in viewer.open(**keys).text("notice")
    assert viewer.keys().items() <= keys.items()
    viewer.choose(ante="no ante" if "Spin" in keys.values() else "12.5% ante")
    assert not viewer.page.is_visible("#notice")
