"""Whole rounds on the Charts tab and in the drill, against the Python API."""

import re
from functools import cache

import pytest

import pushfold
from pushfold.report.drawing.cells import action_fills
from pushfold.spot.betting import ALL_IN, CALL, Action, ActionKind
from pushfold.study.histories.sources import EXAMPLE
from viewer.browsing import cell

pytestmark = pytest.mark.slow

GAME = "Rounds, best play"
PLAYS = "[...document.querySelectorAll('#walk-plays button')].filter((b) => !b.style.visibility)"
SLOTS = {"fold": "fold", "check": "fold", "call": "call", "raise": "raise", "all-in": "all-in"}


@cache
def decisions(stack):
    return {each.title: each for each in pushfold.solve_preflop([stack, stack]).decisions}


def worths(text):
    return [float(x.replace("\u2212", "-")) for x in re.findall(r":\s([+\u2212][\d.]+)", text)]


def test_walking_a_hand_shows_each_decisions_shares_and_worths(phone):
    phone.open("game=Rounds,+best+play&stack=15").tap(cell("chart", "K9o"))
    titles = []
    for slot in ("call", "raise", "all-in", ""):
        titles.append(phone.text("chart-title").removesuffix(", 15 bb"))
        asked = decisions(15)[titles[-1]]
        shares = phone.run(f"{PLAYS}.map((button) => parseFloat(button.lastChild.textContent))")
        assert shares == pytest.approx([100 * x / sum(asked.percent) for x in asked.percent], abs=1)
        if "not held" not in (said := phone.text("chart-hand")):
            assert worths(said) == pytest.approx(asked.gain["K9o"][1:], abs=0.012)
        phone.tap(f"#walk-plays [value={slot or 'call'}]")
    assert titles[1:3] == ["BB against SB's limp", "SB against BB's raise to 3, after its own limp"]
    assert phone.text("notice") == "That ends the betting before the flop."
    phone.tap("#walk-back", "#walk-back")
    assert phone.reload().text("chart-title").startswith(titles[1])


def test_the_grid_has_each_hands_plays_in_the_books_colours(viewer):
    viewer.open(game=GAME, stack=15)
    first = decisions(15)["SB first in"]
    colours = viewer.grid("chart", "getComputedStyle(cell).backgroundColor")
    fills = action_fills([CALL, Action(ActionKind.RAISE, 2), ALL_IN])
    for place, fill in enumerate(("#ffffff", *fills)):
        sure = [hand for hand, often in first.frequency.items() if often[place] == 1]
        assert {colours[hand] for hand in sure} == {f"rgb{tuple(bytes.fromhex(fill[1:]))}"}
    mixed = next(hand for hand, often in first.frequency.items() if 0.3 < max(often) < 0.7)
    assert "gradient" in viewer.grid("chart", "cell.style.background")[mixed]


def test_the_line_follows_the_stack_though_its_sizes_change(viewer):
    viewer.open(game=GAME, stack=15, seat="SB", facing="SB-limp,BB-raise3").tap("#shallower")
    assert viewer.text("chart-title") == "SB against BB's raise to 2.5, after its own limp, 10 bb"
    assert not viewer.page.is_visible("#notice")


def test_an_all_in_chart_leads_to_the_best_play(viewer):
    viewer.open(game="Rounds", stack=15, seat="BB", facing="SB").tap("#best-play")
    assert viewer.values("game") == [GAME]
    assert viewer.text("chart-title") == "BB against SB's all-in, 15 bb"


def test_the_drill_offers_the_real_plays_and_scores_by_their_cost(viewer):
    viewer.open(tab="drill", game=GAME)
    lost, offered = 0.0, set()
    for turn in range(24):
        if turn % 8 == 0:
            kinds = ("first in", "against a limp", "against an all-in")[turn // 8]
            viewer.open(tab="drill", game=GAME, kinds=kinds)
        hand, title, stack = re.match(r"(\w+): (.*), (\d+) bb", viewer.text("drill-title")).groups()
        asked = decisions(int(stack))[title]
        slots = viewer.page.eval_on_selector_all(
            "#answers button:visible", "b => b.map(x => x.value)"
        )
        assert slots == [SLOTS[action.action] for action in asked.actions]
        offered.add(len(slots))
        play, gains = turn % len(slots), asked.gain[hand]
        viewer.press(slots[play][0])
        often = asked.frequency[hand]
        cost = 0 if often[play] else max(gains[often.index(max(often))] - gains[play], 0)
        if not 0.04 < cost < 0.3:  # the line between lies at the model's error
            assert viewer.text("verdict")[0] == ("✗" if cost > 0.04 else "✓")
        lost += cost * (viewer.text("verdict")[0] == "✗")
        viewer.press("n")
    score = re.search(r"cost ([\d.]+) bb", viewer.text("drill-score"))
    assert (float(score[1]), offered) == (pytest.approx(lost, abs=0.06), {2, 3, 4})


def test_close_plays_are_those_of_the_command(viewer):
    viewer.open(game=GAME, stack=15)
    first, said = decisions(15)["SB first in"], set()
    for hand in list(first.gain)[::4]:
        gains, often = first.gain[hand], first.frequency[hand]
        apart = sorted(abs(gain - gains[often.index(max(often))]) for gain in gains)[1]
        if abs(apart - first.gain_error) > 0.004:  # the stored values are rounded
            viewer.tap(cell("chart", hand))
            is_close = bool(re.search("close|about the same", viewer.text("chart-hand")))
            assert is_close == (apart < first.gain_error), hand
            said.add(is_close)
    assert said == {True, False}


def test_a_range_that_was_given_is_called_so_and_is_not_drilled(viewer):
    viewer.open(game="Rounds, given, best play", hand="AA")
    assert viewer.text("chart-title").startswith("BB against SB's raise to 2")
    viewer.tap("#walk-back")
    assert "given, not solved" in viewer.text("chart-hand")
    viewer.tap("#tab-drill")
    for _ in range(12):
        assert "first in" not in viewer.text("drill-title")
        viewer.tap("#answer-fold", "#next")


def test_a_review_is_drilled_from_its_own_spots(viewer, tmp_path):
    review = pushfold.review_hands(EXAMPLE)
    viewer.address = review.save(tmp_path, drill=True)[-1].as_uri()
    worst = review.costliest[0]
    assert viewer.open().text("chart-hand").startswith(worst.hand)
    assert "At the table you chose" in viewer.text("chart-hand")
    viewer.tap("#drill-this")
    while not viewer.text("drill-title").startswith(f"{worst.hand}:"):
        viewer.tap("#answer-fold", "#next")
        assert int(re.search(r"of (\d+)", viewer.text("drill-score"))[1]) < 30
    viewer.press(worst.played[0])
    cost = re.search(r"Wrong.* costs ([\d.]+) bb", viewer.text("verdict"), re.DOTALL)
    assert float(cost[1]) == pytest.approx(worst.loss, abs=0.051)
