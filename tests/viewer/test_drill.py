"""The drill: what it deals, how it answers, and what it keeps."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from pushfold import solve_nash

pytestmark = pytest.mark.slow


KEY = "pushfold-drill"
# Each deal's title, and what answering wrongly would cost.
DEAL = """(count) => Array.from({ length: count }, () => {
  const text = (id) => document.getElementById(id).textContent;
  const title = text("drill-title");
  localStorage.clear();
  document.getElementById("answer-all-in").click();
  const cost = Number(text("verdict").match(/by ([\\d.]+) bb/)[1]);
  localStorage.clear();
  document.getElementById("next").click();
  return [title, cost];
})"""


@cache
def small_blind_gains(stack):
    return solve_nash([stack, stack]).decision("SB").gain


def play(viewer, rightly):
    """Answers a heads-up push as the API would, or the other way. Gives its title and cost."""
    title = viewer.text("drill-title")
    hand, stack = re.match(r"(\w+): SB first in, ([\d.]+) bb", title).groups()
    gain = small_blind_gains(float(stack))[hand]
    viewer.page.keyboard.press("a" if (gain > 0) == rightly else "f")
    assert viewer.text("verdict").startswith("✓ Right" if rightly else "✗ Wrong")
    return title, abs(gain)


@pytest.fixture
def pushes(viewer):
    return viewer.open(tab="drill", seats="SB", **{"from": 8, "to": 10})


def test_spots_are_dealt_about_as_often_as_they_come_up(viewer):
    dealt = viewer.open(tab="drill", game="9-max").page.evaluate(DEAL, 400)
    faced = Counter(("against" in title) + (" and " in title) for title, _ in dealt)
    real = Counter()
    for decision in solve_nash([10] * 9, bb_ante=1).decisions:
        real[len(decision.all_in)] += decision.reach
    for all_ins in range(3):
        assert faced[all_ins] / 400 == pytest.approx(real[all_ins] / real.total(), abs=0.08)
    assert all("10 bb" in title for title, _ in dealt)  # and never 18
    costs = sorted(cost for _, cost in dealt)
    assert (costs[0] >= 0.05, costs[200] < 0.3, costs[-1] < 1) == (True, True, True)


def test_the_player_chooses_seats_kinds_and_stacks(viewer):
    viewer.open(tab="drill", game="9-max").tap(
        "summary", "#seats [value=BTN]", "#seats [value=BB]", "#kinds [value=call]"
    )
    viewer.type("to", "18")
    viewer.type("from", "15")
    assert viewer.reload().text("drill-summary") == "BTN, BB, call, 15 to 18 bb"
    titles = [title for title, _ in viewer.page.evaluate(DEAL, 30)]
    seats = {re.fullmatch(r"\w+: (\S+) against \S+, 18 bb", title)[1] for title in titles}
    assert seats == {"BTN", "BB"}
    viewer.open(tab="drill", game="9-max", seats="UTG", kinds="call")
    assert viewer.page.is_visible("#no-question")


def test_no_menu_contradicts_the_question(viewer):
    viewer.open(game="9-max", seat="BB", facing="CO").tap("#tab-drill")
    assert viewer.page.locator("select:visible").evaluate_all("all => all.map((m) => m.id)") == [
        *("game", "ante")
    ]
    viewer.tap("#tab-charts", "#drill-this")
    assert "BB against CO" in viewer.text("drill-title")
    assert viewer.text("answer-all-in") == "Call"


def test_a_miss_returns_at_growing_intervals(pushes):
    missed, _ = play(pushes, rightly=False)
    returns = []
    for turn in range(1, 18):
        pushes.page.keyboard.press("n")
        title, _ = play(pushes, rightly=True)
        if title.startswith(missed):
            returns.append((turn, title.endswith("(again)")))
            said = pushes.text("verdict")
    assert returns == [(4, True), (15, True)]
    assert "comes back after 30 hands" in said


def test_the_record_outlasts_menus_and_a_reload(pushes):
    missed, cost = play(pushes, rightly=False)
    pushes.choose(game="Spin")
    pushes.back().reload()
    for _ in range(3):
        play(pushes, rightly=True)
        pushes.tap("#next")
    assert pushes.text("drill-title") == f"{missed} (again)"
    score = re.match(r"3 of 4 right. Mistakes have cost ([\d.]+) bb", pushes.text("drill-score"))
    assert float(score[1]) == pytest.approx(cost, abs=0.006)
    assert pushes.text("weakest").startswith(f"SB first in: {score[1]} bb lost, 1 of 4 missed")
    pushes.page.once("dialog", lambda dialog: dialog.accept())
    pushes.tap("#forget")
    assert "right" not in pushes.reload().text("drill-score")


def test_a_miss_leads_to_its_chart_and_back(pushes):
    title, _ = play(pushes, rightly=False)
    hand, spot = title.split(": ")
    for link in ("#verdict a", "#weakest a"):
        pushes.tap(link)
        pushes.page.wait_for_selector("#chart-title")
        assert pushes.text("chart-title").startswith(spot)
        assert pushes.text("chart-hand").startswith(hand)
        assert pushes.back().text("drill-title") == title
        assert pushes.text("verdict").startswith("✗ Wrong")


def test_progress_of_format_1_is_read(pushes):
    place = {"game": "Heads-up", "ante": "no ante", "variant": "", "seat": "SB", "facing": "nobody"}
    miss = place | {"stack": "9", "hand": "K2o"}
    spot = {"place": place, "title": "SB first in", "lastMiss": miss}
    saved = {
        "format_version": 1,
        "spots": [spot | {"answered": 9, "missed": 2, "lost": 0.5}],
        "misses": [{"place": miss, "streak": 0, "due": 9}],
    }
    pushes.page.evaluate("(saved) => localStorage.setItem(...saved)", [KEY, json.dumps(saved)])
    assert pushes.reload().text("drill-title") == "K2o: SB first in, 9 bb (again)"
    assert pushes.text("drill-score").startswith("7 of 9 right. Mistakes have cost 0.50 bb.")


@pytest.mark.parametrize(
    "saved", ['{"format_version": 2}', "{cut", '{"format_version": 1, "spots": [7], "misses": []}']
)
def test_progress_that_cannot_be_read_is_left_alone(pushes, saved):
    pushes.page.evaluate("(saved) => localStorage.setItem(...saved)", [KEY, saved])
    play(pushes.reload(), rightly=True)
    assert pushes.text("drill-score").startswith("1 of 1 right")
    assert "left as it is" in pushes.text("drill-storage")
    assert pushes.page.evaluate("(key) => localStorage.getItem(key)", KEY) == saved


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_it_works_without_storage(pushes, refusal):
    pushes.page.add_init_script(refusal)
    play(pushes.reload(), rightly=False)
    pushes.choose(game="Spin")
    assert pushes.text("drill-score").startswith("0 of 1 right")
    assert "until you close it" in pushes.text("drill-storage")


def test_a_double_tap_answers_nothing_unseen(pushes):
    for button in ("#answer-all-in", "#next"):
        point = pushes.centre(button)
        pushes.touch(point)
        pushes.touch(point)
        assert " of 1 right" in pushes.text("drill-score")
    assert pushes.text("verdict") == ""


@pytest.mark.parametrize("key", ["Enter", "a"])
def test_a_held_key_answers_once(pushes, key):
    title = pushes.text("drill-title")
    pushes.page.focus("#answer-all-in")
    for _ in range(6):
        pushes.page.keyboard.down(key)
    pushes.page.keyboard.up(key)
    assert (pushes.text("drill-title"), bool(pushes.text("verdict"))) == (title, True)
    for _ in range(6):
        pushes.page.keyboard.press("Enter")
    assert " of 1 right" in pushes.text("drill-score")
    assert pushes.text("verdict") == ""


def test_the_buttons_never_move(viewer_on):
    viewer = viewer_on(320, 568).open(tab="drill", game="9-max")
    places = set()
    for key in "anfn" * 5:
        places.add(tuple(map(viewer.centre, ("#answer-all-in", "#answer-fold", "#next"))))
        viewer.page.keyboard.press(key)
    assert len(places) == 1


def test_right_and_wrong_look_unlike(pushes):
    looks = []
    for rightly in (True, False):
        play(pushes, rightly)
        style = "(card) => getComputedStyle(card).backgroundColor"
        looks.append(pushes.page.eval_on_selector("#verdict", style))
        assert pushes.is_in_sight("#verdict")
        pushes.tap("#next")
    assert looks[0] != looks[1]
