"""The Charts tab, against the Python API."""

import re

import pytest

from pushfold import solve_nash
from viewer.browsing import PRIZES, assert_shows, cell

pytestmark = pytest.mark.slow


def test_heads_up_charts_equal_the_api(viewer):
    assert_shows(viewer.open(), solve_nash([10, 10]).decision("SB"), "K2o")
    assert "All-in at 1 to 11.5 bb." in viewer.text("chart-hand")
    viewer.choose(ante="12.5% ante", seat="BB")
    viewer.type("stack-typed", "16")
    assert_shows(viewer, solve_nash([16, 16], ante=0.125).decision("BB"), "A5s")
    assert "to 16+ bb." in viewer.text("chart-hand")
    assert "limps and small raises" in viewer.text("chart-notes")
    viewer.type("stack-typed", "1")
    assert "all-in from posting" in viewer.text("chart-hand")


def test_a_new_seat_starts_first_in(viewer):
    viewer.open(game="9-max", seat="BB", facing="CO", hand="A5s").choose(seat="BTN")
    assert viewer.text("chart-title").startswith("BTN first in")
    assert viewer.text("chart-hand").startswith("A5s: all-in")
    viewer.choose(facing="CO")
    viewer.choose(seat="SB")
    viewer.choose(seat="BTN")
    assert viewer.values("facing") == ["nobody"]


def test_a_new_game_keeps_what_it_can(viewer):
    viewer.open(game="9-max", seat="BB", facing="SB", stack=10).choose(game="Heads-up")
    assert viewer.values("ante", "seat", "stack-typed") == ["big-blind ante", "BB", "10"]
    viewer.open(game=PRIZES, seat="SB", facing="BTN", stack=7).choose(game="Bubble, chips")
    assert viewer.values("seat", "facing", "stack-typed") == ["SB", "BTN", "7"]
    viewer.choose(game="Spin")
    assert viewer.values("seat", "facing", "stack-typed") == ["SB", "BTN", "5"]
    assert viewer.text("notice") == "There is no stack “7” here. This is the nearest view."


def test_the_stack_is_typed_stepped_and_slid(viewer):
    viewer.open().type("stack-typed", "7,5 bb")
    assert not viewer.page.is_visible("#notice")
    viewer.tap("#deeper", "#deeper", "#shallower")
    assert "8.5 bb" in viewer.text("chart-title")
    viewer.type("stack-typed", "40")
    assert "16 bb" in viewer.text("chart-title")
    assert "no stack “40”" in viewer.text("notice")
    x, y = viewer.centre("#stack")
    viewer.touch((x, y), (x - 30, y), (0, y))
    assert viewer.values("stack-typed") == ["1"]
    viewer.open(game="Spin", stack=5).tap("#deeper")
    assert viewer.values("stack-typed") == ["10"]


def test_a_call_is_called_a_call(viewer):
    viewer.open(seat="BB", hand="A5s")
    assert viewer.text("chart-title").startswith("BB against SB, 10 bb: call 37.")
    assert viewer.text("chart-hand").startswith("A5s: call\n\nCalling beats folding by")
    assert "all-in" not in (viewer.text("chart-legend") + viewer.text("chart-width")).lower()


def test_a_mixed_hand_is_too_close_to_matter(viewer):
    frequency = solve_nash([10, 10]).decision("SB").frequency
    hand = next(hand for hand, share in frequency.items() if 0.01 < share < 0.99)
    verdict = viewer.open(hand=hand).text("chart-hand")
    assert f"{hand}: mixed, all-in {frequency[hand]:.0%} of the time" in verdict
    assert "too close to matter" in verdict
    assert f"{hand}:{frequency[hand]:.2g}" in viewer.page.text_content("#chart-range")


# Every verdict and every range in the file: [what a hand does, what is said of its gain].
EVERY_VERDICT = """async () => {
  const [{ data, load }, charts, verdict, { rangeText }] = await Promise.all(
    ["data.js", "charts/chart.js", "charts/verdict.js", "ranges/writing.js"].map((m) => import(m)));
  const { Chart, decisionsOf, tablesOf } = charts;
  const [said, ranges] = [new Set(), []];
  for (const series of data.series.filter(({ isRound }) => !isRound)) {
    await Promise.all(tablesOf(series).map(load));
    const atEachDepth = (_, number) => series.depths.map((_, at) => new Chart(series, number, at));
    for (const chart of decisionsOf(series, 0).flatMap(atEachDepth)) {
      if (!chart.isDecided || chart.isLocked || chart.reach < 1e-4) continue;
      ranges.push(rangeText(chart.weights()));
      for (const hand of data.hands.keys()) if (chart.held(hand)) {
        const action = verdict.actionText(chart, hand).split(",")[0];
        said.add(`${action}: ${verdict.gainText(chart, hand).split(/ beats| to /)[0]}`);
      }
    }
  }
  return [[...said], ranges.join()];
}"""


def test_no_verdict_contradicts_its_gain_and_no_range_has_specks(viewer):
    said, ranges = viewer.open().page.evaluate(EVERY_VERDICT)
    clear = {"all-in: Moving all-in", "call: Calling", "fold: Folding"}
    assert clear <= set(said)
    assert {line for line in said if "too close" not in line} <= {
        *clear,
        "check: Checking",
        "not all-in: Folding",
    }
    assert "all-in: The two plays are too close" in said
    assert re.search(r":0\.\d", ranges)
    assert not re.search(r"\.\d{3}", ranges)


def test_prizes_are_seen_beside_chips(viewer):
    prizes, chips = (
        solve_nash([10] * 4, payouts=payouts).decision("SB:BTN") for payouts in ([50, 30, 20], None)
    )
    viewer.open(game=PRIZES, seat="SB", facing="BTN", hand="ATo")
    widths = [float(width) for width in re.findall(r"([\d.]+)%", viewer.text("chart-title"))]
    assert widths == pytest.approx([prizes.percent, chips.percent], abs=0.3)
    marked = viewer.grid("chart", "cell.matches('.differs')")
    assert [marked[hand] for hand in ("AA", "ATo", "72o")] == [False, True, False]
    assert "all the players left" in viewer.text("chart-notes")
    verdict = viewer.text("chart-hand")
    assert verdict.startswith("ATo: fold")
    cost = float(re.search(r"([\d.]+)% of the prize pool", verdict)[1])
    assert cost == pytest.approx(-prizes.gain["ATo"], rel=0.05)
    gain = float(re.search(r"In chips: call. Calling beats folding by ([\d.]+) bb", verdict)[1])
    assert gain == pytest.approx(chips.gain["ATo"], abs=0.011)


def test_there_is_no_doubt_which_seat_it_is(viewer):
    viewer.open(game="9-max", seat="HJ", facing="UTG1")
    assert viewer.text("chart-spot") == (
        "You are HJ, fifth to act of 9, with 10 bb, like every seat. UTG+1 is all-in with 10 bb."
    )
    assert "UTG+1, second to act of 9" in viewer.text("seat")
    drawn = viewer.page.locator("#chart-table .seat").all_text_contents()
    assert drawn[:6] == [
        *("UTGfolded", "UTG+110 bball-in", "UTG+2folded", "LJfolded", "You: HJ10 bb", "CO10 bb")
    ]


def test_the_error_in_the_real_game_is_given_where_there_is_one(viewer):
    def error():
        return float(re.search(r"([\d.]+) bb in the real game", viewer.text("chart-notes"))[1])

    viewer.open(game="9-max")
    common = error()
    viewer.choose(seat="BB", facing="UTG,UTG1")
    assert 0 < common < error() < 1
    assert "real game" not in viewer.open(game="Spin").text("chart-notes")


def test_the_keyboard(viewer):
    page = viewer.open(game=PRIZES).page
    page.focus("#stack")
    for key in ("ArrowLeft", "Tab", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    assert "7 bb" in viewer.text("chart-title")
    assert viewer.text("chart-hand").startswith("AQs: all-in")


def test_copying_the_range(viewer):
    viewer.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    viewer.open(seat="BB", stack=5).tap("[data-copies=chart-range]")
    viewer.page.wait_for_selector("[data-copies=chart-range]:text('Copied')")
    copied = viewer.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("22+,A2s+,A2o+")
    assert copied == viewer.page.text_content("#chart-range")


def test_the_old_chart_is_not_left_up_while_a_set_loads(viewer):
    page = viewer.open().page
    page.evaluate("""() => {
      const read = Response.prototype.arrayBuffer;
      const held = new Promise((release) => (window.release = release));
      Response.prototype.arrayBuffer = function () { return held.then(() => read.call(this)); };
    }""")
    opacity = "getComputedStyle(document.querySelector('section.in-charts')).opacity"
    page.select_option("#game", "9-max")
    assert (page.is_visible("#loading"), page.evaluate(opacity)) == (True, "0")
    page.select_option("#game", "Spin")
    page.evaluate("release()")
    viewer.settled().tap(cell("chart", "AA"))
    assert (page.is_visible("#loading"), page.evaluate(opacity)) == (False, "1")
    assert "Spin" in page.title()
