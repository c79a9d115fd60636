"""Every kind of set can be reached, says its spot, and can be drilled."""

import re

import pytest

from pushfold import solve_nash
from pushfold.cards import HANDS
from pushfold.study.sets.storage import read_results
from viewer.browsing import NAMES, assert_shows, cell

pytestmark = pytest.mark.slow


def choose_game(viewer, name, **menus):
    games = viewer.page.locator("#game option").all_text_contents()
    viewer.choose(game=next(game for game in games if game.startswith(name)), **menus)
    return viewer


def stacks_drawn(viewer):
    return re.findall(r"(\d+) bb", viewer.text("chart-table"))


def test_a_reshove_and_the_openers_call(viewer):
    choose_game(viewer.open(stack=15), "New, opened", seat="BB")
    solved = solve_nash([15] * 3, bb_ante=1, open="BTN=22+,A2+,K9+")
    assert_shows(viewer, solved.decision("BB"), "KTo")
    assert viewer.text("chart-title").startswith("BB over BTN's raise, 15 bb")
    assert viewer.text("chart-spot").endswith("BTN raises to 2 with 25% of hands.")
    assert "22+, A2s+, A2o+, K9s+, K9o+. A flat call is not priced" in viewer.text("chart-notes")
    viewer.choose(seat="BTN", facing="SB")
    assert_shows(viewer, solved.decision("BTN:SB"), "K9o")
    assert viewer.grid("chart")["QJs"] == "not opened"
    assert "You raise to 2 with 25% of hands and SB is all-in" in viewer.text("chart-spot")
    assert viewer.page.locator("#chart-table .folded").all_text_contents() == ["BBfolded"]
    viewer.tap("#drill-this")
    for _ in range(8):
        assert re.match(r"(\w)\1|A|K[QJT9]", viewer.text("drill-title"))
        viewer.page.keyboard.type("cn")


def test_the_big_blind_checks_a_limp(viewer):
    choose_game(viewer.open(), "New, opened", seat="SB").tap("#deeper")
    viewer.page.select_option("#variant", index=1)
    assert viewer.settled().text("chart-title").startswith("BB over SB's limp, 20 bb")
    solved = solve_nash([20] * 3, bb_ante=1, limp="SB=22+,A2+,K9+")
    assert_shows(viewer, solved.decision("BB"), "72o")
    assert viewer.text("chart-hand").startswith("72o: check")
    viewer.tap("#drill-this")
    assert viewer.text("answer-fold") == "Check"
    assert viewer.text("drill-summary").endswith(", 20 bb")


def test_a_short_stack_among_big_ones(viewer):
    choose_game(viewer.open(stack=4), "New, short", seat="SB", facing="BTN")
    assert_shows(viewer, solve_nash([30, 4, 30], bb_ante=1).decision("SB:BTN"), "K9o")
    assert "with 4 bb against stacks of 30 bb. BTN is all-in with 30" in viewer.text("chart-spot")
    assert stacks_drawn(viewer) == ["30", "4", "30"]


def test_a_field(viewer):
    choose_game(viewer.open(), "New, field", variant="On the bubble", seat="BB", facing="SB")
    solved = solve_nash([10] * 3, bb_ante=1, payouts=[40, 25, 15, 10, 10], left=6, average=20)
    assert f"call {solved.decision('BB:SB').percent:.1f}%" in viewer.text("chart-title")
    assert viewer.text("chart-spot").startswith("On the bubble. You are BB")
    assert "6 players left" in viewer.text("chart-notes")


def test_a_bounty_on_a_short_stack(viewer):
    choose_game(viewer.open(stack=8), "New, bounty", seat="BB", facing="BTN")
    solved = solve_nash([8, 30, 30], bb_ante=1, payouts=[50, 30, 20], bounties=[20, 10, 10])
    width = solved.decision("BB:BTN").percent
    assert viewer.text("chart-title") == f"BB against BTN, BTN has 8 bb: call {width:.1f}%"
    assert viewer.text("stack-label") == "BTN stack"
    assert "with 30 bb. BTN is all-in with 8 bb" in viewer.text("chart-spot")
    assert "The bounty is 20 on BTN and 10 on the others" in viewer.text("chart-notes")
    (knockout,) = [k for k in solved.knockouts if (k.winner, k.loser) == (2, 0)]
    assert f"BTN's bounty (20) is worth {knockout.big_blinds:.1f} bb" in viewer.text("chart-spot")


def test_a_pools_habits(viewer):
    choose_game(viewer.open(), "New, pool")
    solved = solve_nash([10, 10], bb_ante=1, locks={"BB:SB": "10%"})
    assert_shows(viewer, solved.decision("SB"), "72o")
    assert "At equilibrium: fold" in viewer.text("chart-hand")
    assert re.search(r"pool wins [\d.]+ bb. It risks [\d.]+ bb", viewer.text("chart-cost"))
    viewer.choose(seat="BB")
    viewer.tap(cell("chart", "A2o"))
    assert re.match(r"A2o: fold\s+Calling beats .* the pool's habit", viewer.text("chart-hand"))


def test_tables_of_unequal_stacks(viewer):
    choose_game(viewer.open(stack=7), "New, handout", variant="stacks 9/12/30", seat="SB")
    assert_shows(viewer, solve_nash([9, 12, 30], bb_ante=1).decision("SB"), "K9o")
    assert viewer.text("chart-title").startswith("SB (12 bb) first in")
    assert not viewer.page.is_visible("#stack")
    viewer.choose(game="Heads-up")
    assert viewer.values("stack-typed") == ["7"]


def test_the_chart_to_learn(viewer, page_file):
    series = read_results(page_file.parent / "heads-up" / "results.npz").series[0]
    limits = dict(zip(HANDS, series.simple.max_bb[0].tolist(), strict=True))
    viewer.open(stack=9, hand="Q5o").tap("#learn")
    numbers = {hand: "16+" if limit >= 16 else str(limit or "") for hand, limit in limits.items()}
    assert viewer.grid("chart", "cell.lastChild.textContent") == numbers
    assert viewer.grid("chart") == {h: "all-in" if n >= 9 else "fold" for h, n in limits.items()}
    assert f"To learn: all-in up to {limits['Q5o']} bb." in viewer.text("chart-hand")
    risk = 100 * series.simple.to_best_response[series.setting.depths.index(9)]
    assert f"A perfect opponent wins {risk:.2f} bb" in viewer.text("chart-cost")
    viewer.tap("#drill-this")
    hand, stack = re.match(r"(\w+): .*, ([\d.]+) bb", viewer.text("drill-title")).groups()
    viewer.tap("#answer-all-in" if float(stack) <= limits[hand] else "#answer-fold")
    assert re.search(rf"Right.*To learn: all-in up to {limits[hand]}", viewer.text("verdict"), re.S)


def test_every_game_can_be_drilled_and_states_its_spot(viewer_on):
    viewer = viewer_on(320, 568).open(tab="drill")
    for game in viewer.page.locator("#game option").all_text_contents():
        viewer.choose(game=game)
        assert "You are " in viewer.text("drill-spot"), game
        assert viewer.page.locator("#drill-table .player").count() == 1
        fits = "(text) => text.scrollHeight <= text.clientHeight + 1"
        assert viewer.page.eval_on_selector("#drill-spot", fits), game
        viewer.page.locator("#answer-fold").tap()
        assert re.search(" beats | over a ", viewer.text("verdict"))


def test_the_drill_keeps_to_one_stage_if_asked(viewer):
    choose_game(viewer.open(tab="drill"), "New, field").tap("summary")
    viewer.page.select_option("#deal", label="On the bubble")
    for _ in range(5):
        assert viewer.settled().text("drill-spot").startswith("On the bubble.")
        viewer.tap("#answer-all-in", "#next")


@pytest.mark.parametrize(("seats", "is_outdated"), [(3, False), (4, True)])
def test_results_of_version_1(viewer, seats, is_outdated):
    games = viewer.open().page.locator("#game option").all_text_contents()
    viewer.choose(game=next(g for g in games if g.startswith("Thursday") and f"{seats} s" in g))
    assert viewer.grid("chart")["AA"] == "all-in"
    assert viewer.page.locator("#outdated:visible:text('Build it again')").count() == is_outdated


def test_names_stay_text(viewer):
    viewer.open(game=NAMES, tab="breakeven")
    viewer.choose(caller=f"</script><img src=x onerror=alert(1)> ({NAMES})")
    assert viewer.calling_range() == "22+,AKs:0.5,AKo:0.5"
    assert "<img src=x" in viewer.text("breakeven-notes")
    viewer.tap("#tab-drill")
    assert NAMES in viewer.page.title()
    assert NAMES in viewer.text("sets")
    assert viewer.page.locator("img, b:text('game')").count() == 0
