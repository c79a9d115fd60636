"""The page shows the spot that was meant, and can be read and used, in either browser."""

import time

import pytest

from pushfold import read_range
from viewer.browsing import GAMES, cell

pytestmark = pytest.mark.slow

CONTROLS = """[...document.querySelectorAll("button, select, input")]
  .filter((each) => each.offsetParent)
  .map((each) => each.getBoundingClientRect())
  .map(({ left, top }) => [Math.round(left + scrollX), Math.round(top + scrollY)])"""


def test_passing_through_another_game_keeps_the_choices(phone):
    phone.open("game=6-max")
    phone.choose(ante="big-blind ante", seat="CO")
    phone.choose(facing="LJ")
    phone.type("stack-typed", "12")
    phone.choose(game="Spin")
    assert phone.values("ante", "seat") == ["no ante", "BTN"]
    assert "no ante “big-blind ante”" in phone.text("notice")
    assert "no seat “CO”" in phone.text("notice")
    phone.choose(game="9-max")
    phone.choose(game="6-max")
    chosen = phone.values("ante", "seat", "facing", "stack-typed")
    assert (chosen, phone.text("notice")) == (["big-blind ante", "CO", "LJ", "12"], "")


@pytest.mark.parametrize("leave", ["reload", "back"])
def test_the_choices_outlast_a_reload_and_back(phone, leave):
    phone.open("game=6-max")
    phone.choose(ante="big-blind ante", seat="CO", game="Spin")
    if leave == "back":
        phone.choose(game="Heads-up")
    getattr(phone, leave)()
    assert phone.values("game", "ante", "seat") == ["Spin", "no ante", "BTN"]
    phone.choose(game="6-max")
    assert phone.values("ante", "seat") == ["big-blind ante", "CO"]


@pytest.mark.parametrize("size", [(390, 664), (1000, 700)])
def test_the_menus_and_the_stack_stay_where_they_are_in_every_game(phone, size):
    phone.resize(*size)
    games = phone.open("game=Spin").run(GAMES)
    controls = CONTROLS.replace("button, select, input", "#game, #ante, #seat, #facing, #deeper")
    places = phone.run(controls)
    for game in games:
        phone.choose(game=game)
        assert phone.run(controls) in (places, places[:4]), game  # a table has no stack to choose


def test_each_game_keeps_its_own_case(phone):
    phone.open("game=Spin")
    games = phone.run(GAMES)
    field, opened = (
        next(g for g in games if g.startswith(f"New, {n}")) for n in ("field", "opened")
    )
    phone.choose(game=field, variant="On the bubble")
    phone.choose(game=opened)
    phone.choose(variant=phone.run("document.getElementById('variant').options[1].value"))
    phone.choose(game=field)
    assert phone.values("variant") == ["On the bubble"]


@pytest.mark.parametrize(
    ("address", "steps"),
    [
        ("game=9-max", [("stack-typed", "99"), ("stack-typed", "abc"), cell("chart", "A5s")]),
        ("game=Heads-up", ["#learn", cell("chart", "K2o"), "#deeper", "#deeper"]),
        ("game=Rounds,+best+play", ["#walk-plays [value=raise]", cell("chart", "K9o")] * 2),
        ("tab=breakeven", [("paste", "AsAs"), cell("breakeven", "ATo"), cell("paint", "72o")]),
        ("tab=drill&game=Rounds,+best+play", ["#answer-fold", "#next"] * 4),
    ],
)
def test_nothing_that_appears_moves_a_control(phone, address, steps):
    places = phone.open(address).run(CONTROLS)
    for step in steps:
        phone.tap(step) if isinstance(step, str) else phone.type(*step)
        assert phone.run(CONTROLS) == places, step


def test_a_charts_drill_is_at_its_stack(phone):
    phone.open("game=Heads-up&stack=7&from=14&to=16").tap("#drill-this")
    for _ in range(3):
        assert "SB first in, 7 bb" in phone.text("drill-title")
        phone.tap("#answer-fold", "#next")


def test_old_stacks_give_way_and_an_empty_drill_says_why(phone):
    phone.open("tab=drill&game=Heads-up&from=3&to=5")
    phone.choose(game="9-max")
    assert phone.text("drill-title").endswith(" 10 bb")
    phone.open("tab=drill&game=9-max&seats=UTG&kinds=call")
    assert phone.text("no-question-cause") == "With UTG, call, 10 bb, there is no such decision."
    phone.tap("#widen")
    phone.tap("#answer-fold")
    assert " of 1 right" in phone.text("drill-score")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("66+,AT+", "66+,AT+"), ("66%2B,+AT%2B", "66+,AT+"), ("top+9%25,A2s+", "top 9%,A2s+")],
)
def test_a_typed_range_keeps_its_plus_signs(phone, typed, meant):
    for caller in ("", "&caller=own"):
        shown = phone.open(f"tab=breakeven&range={typed}{caller}").calling_range()
        assert read_range(shown).text == read_range(meant).text


@pytest.mark.parametrize("facing", ["UTG1,BTN", "BTN,UTG1", "btn,+utg+1"])
def test_seats_in_any_order_and_case(phone, facing):
    phone.open(f"v=3&game=9-max&seat=bb&facing={facing}&hand=5as&stack=18bb")
    assert phone.text("chart-title").startswith("BB against UTG+1 and BTN, 18 bb")
    assert (phone.text("chart-hand")[:3], phone.text("notice")) == ("A5s", "")


@pytest.mark.parametrize("typed", ["abc", "-3", "1.2.3"])
def test_what_is_not_a_stack_changes_nothing(phone, typed):
    phone.open("game=Heads-up&stack=7").type("stack-typed", typed)
    assert phone.values("stack-typed") == ["7"]
    assert phone.text("notice").startswith(f"“{typed}” is not a stack")


def test_the_answer_keys_leave_a_menu_alone(phone):
    phone.open("tab=drill&game=Heads-up&ante=12.5%25+ante")
    phone.run("document.getElementById('ante').focus()")
    phone.press("f")
    phone.run("document.getElementById('ante').focus()")
    phone.press("n")  # the first letter of "no ante"
    assert phone.values("ante") == ["12.5% ante"]
    assert (" of 1 right" in phone.text("drill-score"), phone.text("verdict")) == (True, "")


@pytest.mark.parametrize("size", [(664, 390), (844, 390), (320, 568)])
def test_a_number_to_learn_fits_under_its_hand(phone, size):
    phone.resize(*size)
    phone.open("game=Heads-up&learn=yes").run(
        "document.getElementById('variant-field').hidden = false"
    )
    spare = """Math.min(...[...document.querySelectorAll("#chart-grid button")].map((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return cell.getBoundingClientRect().height - range.getBoundingClientRect().height;
    }))"""
    assert phone.run(spare) >= -1.5  # a line's box is a little taller than its letters


def test_a_bounty_is_on_a_head_and_has_its_worth(phone):
    phone.open("game=Rounds,+knockout,+best+play&seat=BB&facing=SB").tap("#drill-this")
    marked = "[...document.querySelectorAll('#drill-table .seat:has(.bounty)')]"
    marks = f"{marked}.map((seat) => seat.textContent)"
    assert phone.run(marks) == ["SB9 bball-in◎ 4x", "You: BB14 bb◎ 1x"]
    assert "SB's bounty (4x the starting one) is worth " in phone.text("drill-spot")


def test_pasting_reads_a_sentence(phone):
    for text in ("Ax+", "any two", "TT+ and AK.", "QQ+/AKs", "100:AA,50:KK", "AA:0,5"):
        phone.open("tab=breakeven").type("paste", text)
        assert phone.calling_range() == read_range(text).text


def test_a_pasted_combo_is_its_share_of_the_hand(phone):
    phone.open("tab=breakeven").type("paste", "AhKh, QQ, JsJd, JsJc, JsJh")
    assert phone.calling_range() == "QQ,JJ:0.5,AKs:0.25"


def test_the_slider_follows_a_short_move(phone):
    phone.open("tab=breakeven&top=50")
    five_points = round((phone.run("document.getElementById('top').offsetWidth") - 16) / 20)
    phone.slide(".slider:has(#top)", 0, five_points)
    assert phone.text("top-label") in ("Top 54%", "Top 55%", "Top 56%")


def test_checks_label_is_centred(phone):
    phone.open("tab=drill&game=Rounds,+best+play&deal=chart&seat=BB&facing=SB-limp")
    apart = """(() => {
      const [button, range] = [document.getElementById("answer-fold"), document.createRange()];
      range.selectNodeContents(button);
      const [outer, inner] = [button, range].map((each) => each.getBoundingClientRect());
      return outer.left + outer.right - inner.left - inner.right;
    })()"""
    assert (phone.text("answer-fold"), abs(phone.run(apart)) < 2) == ("Check", True)


def test_an_ante_that_nobody_chose_is_not_missed(phone):
    for game in phone.open("").run(GAMES):
        phone.choose(game=game)
        assert "ante" not in phone.text("notice"), game


def test_a_notice_is_in_a_players_words_clear_of_the_verdict_and_goes_away(phone):
    phone.open("game=6-max&seat=BB&facing=CO-raise2,UTG1")
    assert "no chart against CO's raise to 2 and UTG+1's all-in" in phone.text("notice")
    assert phone.run("document.getElementById('notice').getBoundingClientRect().bottom") < 120
    while not phone.run("document.getElementById('notice').hidden"):
        time.sleep(0.5)
    assert phone.text("notice") == ""


def test_an_address_may_name_a_game_as_its_folder_does_and_say_no(phone):
    phone.open("game=spin&learn=no")
    assert (phone.values("game"), phone.text("notice")) == (["Spin"], "")
    assert not phone.run("document.getElementById('learn').checked")


def test_the_nearest_view_keeps_the_opponent(phone):
    phone.open("game=6-max&seat=BB&facing=CO-raise2")
    assert phone.values("seat", "facing") == ["BB", "CO"]


@pytest.mark.parametrize("size", [(667, 331), (844, 340), (932, 430)])
def test_on_its_side_a_phone_shows_the_grid_the_verdict_and_the_answers(viewer_on, size):
    viewer = viewer_on(*size)
    for game in viewer.open().run(GAMES):
        viewer.open(game=game)
        assert viewer.is_in_sight("#chart-grid"), game
        assert viewer.is_in_sight("#chart-hand"), game
        viewer.open(game=game, tab="drill")
        if not viewer.page.is_visible("#outdated"):  # that warning comes before all else
            assert all(map(viewer.is_in_sight, ("#next", "#verdict", "#cards"))), game


def test_enter_deals_on_whatever_had_the_focus(phone):
    phone.open("tab=drill&game=Spin").tap("#answer-fold")
    phone.run("document.activeElement.blur()")
    phone.press("Enter" if hasattr(phone, "page") else "\ue007")
    assert phone.text("verdict") == ""


def test_the_focus_outlasts_its_button(phone):
    phone.open("game=Spin&stack=1000").run("document.getElementById('shallower').focus()")
    while not phone.run("document.getElementById('shallower').disabled"):
        phone.run("document.getElementById('shallower').click()")
        phone.settled()
    assert phone.run("document.activeElement.id") == "deeper"
