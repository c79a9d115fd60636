import inspect
import json
import pickle
from dataclasses import asdict

import pytest

import pushfold
from pushfold import InputError, PushfoldWarning, solve_nash

OPENS = "22+,A2+,K2s+,K7o+,Q5s+,Q9o+,J7s+,J9o+,T7s+,T9o,97s+,86s+,76s,65s"
LIMPS = "22-66,A2-A7,K2-KT,Q2-QJ,J5+,T6+,96+,86+,75+,65,54"


# By linear programme on exact counts.
@pytest.mark.parametrize(
    ("stack", "opening", "all_in", "call", "ev"),
    [
        (15, {"open": f"SB={OPENS}"}, 29.91, 21.53, -0.583035),
        (20, {"open": {"SB": OPENS}, "open_size": 2.5}, 26.21, 18.70, -0.559144),
        (12, {"open": "SB=random"}, 68.32, 54.45, 0.076318),
        (12, {"limp": f"SB={LIMPS}"}, 44.25, 16.85, 0.241876),
    ],
)
def test_heads_up_over_an_open_or_a_limp(stack, opening, all_in, call, ev):
    result = solve_nash([stack, stack], **opening)
    assert [decision.name for decision in result.decisions] == ["BB", "SB:BB"]
    assert [d.percent for d in result.decisions] == pytest.approx([all_in, call], abs=0.01)
    assert result.seats[1].ev == pytest.approx(ev, abs=1.5e-6)
    assert result.decisions[0].actions == ("all-in", "check" if "limp" in opening else "fold")


def test_an_openers_range_counts_only_hands_that_opened():
    result = solve_nash([15] * 4, open="BTN=AA:0.5,KK,72o")
    assert len(result.seats) == 4
    assert [d.name for d in result.decisions][:3] == ["SB", "BB", "BB:SB"]
    call = result.decision("BTN:BB")
    assert (call.seat, call.all_in, call.frequency["AA"]) == (1, (3,), 1)
    assert pushfold.read_range(call.range).hands["AA"] == 0.5
    combos = 3 + 6 * call.frequency["KK"] + 12 * call.frequency["72o"]
    assert call.percent == pytest.approx(100 * combos / 1326)
    assert (result.opening.seat, result.opening.bet) == (1, 2)


def test_a_call_scale_narrows_an_openers_call_within_its_range():
    usual, tight = (solve_nash([15, 15], open=f"SB={OPENS}", call_scale=x) for x in (None, 0.5))
    assert tight.decision("SB:BB").percent == pytest.approx(usual.decision("SB:BB").percent / 2)
    assert tight.decision("BB").percent > usual.decision("BB").percent


def test_a_call_scale_covers_the_calls_that_no_lock_does():
    usual = solve_nash([9, 12, 7])
    tight = solve_nash([9, 12, 7], call_scale=0.7, locks="BB:SB=QQ+")
    assert [d.name for d in tight.decisions if d.locked] == ["SB:BTN", "BB:BTN", "BB:SB"]
    assert tight.decision("BB:SB").range == "QQ+"
    for name in ("SB:BTN", "BB:BTN"):
        assert tight.decision(name).percent == pytest.approx(0.7 * usual.decision(name).percent)
    old, new = usual.decision("BTN"), tight.decision("BTN")
    assert new.equilibrium_percent == old.percent
    joined = [hand for hand, now in new.frequency.items() if now >= 0.5 > old.frequency[hand]]
    assert list(new.joins) == joined != []


def test_heads_up_adjusting_by_the_break_even_formula():
    usual, pusher = solve_nash([10, 10]), solve_nash([10, 10], locks={"BB": "60%"}).decisions[0]
    change = {h: f - usual.decisions[0].frequency[h] for h, f in pusher.frequency.items()}

    def worth_against(call):
        hands = pushfold.break_even(call, stack=10).hands
        combos = {hand: pushfold.read_range(hand).combos for hand in hands}
        return sum(combos[h] * change[h] * hands[h].gain_bb for h in hands) / 1326

    assert pusher.adjusting_wins == pytest.approx(worth_against("60%"), abs=1e-7)
    assert pusher.adjusting_risks == pytest.approx(
        -worth_against(usual.decisions[1].range), abs=1e-7
    )
    assert "53s" in pusher.leaves


def test_the_equity_that_a_call_needs_by_hand():
    """BB has 10 of 30 chips and calls SB's 5, with 60 and 40 paid and 30 on every head."""
    result = solve_nash([15, 5, 10], payouts=[60, 40], bounties=30, bounty_cash=1)

    def prizes(own, one, other):
        return 60 * own / 30 + 40 * (one * own / (30 - one) + other * own / (30 - other)) / 30

    fold, win, lose = prizes(9, 15, 6), prizes(15, 15, 0), prizes(5, 15, 10)
    in_prizes = (fold - lose) / (win - lose)
    fold, win, lose = fold + 90 * 9 / 30, win + 30 + 60 * 15 / 30, lose + 90 * 5 / 30
    call = result.decision("BB:SB")
    assert call.required_equities == pytest.approx(
        {"chips": 0.4, "prizes": in_prizes, "bounties": (fold - lose) / (win - lose)}
    )
    assert call.risk_premium == pytest.approx(call.required_equity - 0.4)
    assert [seat.covers for seat in result.seats] == [(1, 2), (), (1,)]
    assert [(k.winner, k.loser) for k in result.knockouts] == [(0, 1), (0, 2), (2, 1)]


def test_when_the_winner_takes_all_a_big_blinds_worth_turns_money_back_into_chips():
    chips, money = solve_nash([8, 12]), solve_nash([8, 12], payouts=[500])
    assert [seat.big_blind_worth for seat in money.seats] == pytest.approx([25, 25])
    assert money.decisions[1].gain["AA"] / 25 == pytest.approx(chips.decisions[1].gain["AA"], 1e-4)


def test_verify_gives_the_error_of_each_decision_that_comes_up():
    result = solve_nash([10, 10, 10], locks={"SB:BTN": "none"})
    assert {decision.dealt_gain_error for decision in result.decisions} == {None}
    dealt = result.verify(200_000)
    assert dealt.decision("BB:BTN,SB").dealt_gain_error is None
    for name in ("BTN", "SB", "BB:BTN", "BB:SB"):  # three seats are exact, so it is all noise
        decision = dealt.decision(name)
        assert 0 < abs(decision.dealt_gain_error) < 4 * decision.dealt_gain_std_error < 0.5


def test_a_dead_small_blind():
    result = solve_nash([10] * 3, no_small_blind=True, locks={"any:any": "none"})
    assert [seat.position for seat in result.seats] == ["CO", "BTN", "BB"]
    assert result.decision("BTN").gain["72o"] == pytest.approx(1, abs=1e-6)
    with pytest.raises(InputError, match=r"--no-small-blind.*0bb"):
        solve_nash([10] * 3, small_blind=0)
    assert solve_nash([10] * 3, small_blind="0bb").seats[1].position == "SB"


def test_equal_prizes_give_no_ranges(tmp_path):
    with pytest.warns(PushfoldWarning, match="Nothing is at stake"):
        result = solve_nash([10, 8, 6], payouts=[100, 100, 100])
    assert not result.at_stake
    assert {decision.range for decision in result.decisions} == {"none"}
    assert [seat.ev for seat in result.seats] == pytest.approx([100] * 3)
    with pytest.raises(InputError, match="Nothing is at stake"):
        result.save(tmp_path)


@pytest.mark.parametrize("name", ["plain", "pio", "flopzilla", "equilab"])
def test_a_formatted_range_reads_back(name):
    for decision in solve_nash([10, 10], format=name).decisions:
        hands = pushfold.read_range(decision.formatted).hands
        wanted = {h: round(f) if name == "plain" else f for h, f in decision.frequency.items()}
        assert {hand: hands.get(hand, 0) for hand in wanted} == pytest.approx(wanted, abs=0.005)


def test_a_range_that_was_read_serves_as_a_lock_and_an_opening():
    hands = pushfold.read_range("20%")
    result = solve_nash([15, 15], open={"SB": hands}, locks={"BB": hands})
    assert result.opening.range == result.decision("BB").range == hands.text
    assert result.opening.ranking == result.decision("BB").ranking == hands.ranking


@pytest.mark.parametrize(
    ("keywords", "named"),
    [
        ({"seat": "LJ"}, "CO, BTN, SB, BB"),
        ({"seat": "CO", "facing": ["SB"]}, "before"),
        ({"hand": "AK"}, "AKs"),
        ({"format": "poi"}, "pio"),
        ({"call_scale": 70}, "70%"),
        ({"no_small_blind": "no"}, "True or False"),
        ({"no_small_blind": True, "small_blind": 0.5}, "not both"),
        ({"open": "CO=25%", "limp": "BTN=25%"}, "only one seat comes in"),
        ({"limp": "BTN=25%", "open_size": 3}, "needs --open"),
        ({"open": "BTN=25%", "locks": "CO=AA"}, "CO has folded"),
        ({"open": "BTN=25%", "locks": "any:CO=AA"}, "CO has folded"),
        ({"open": "BTN=25%", "seat": "CO"}, "folded"),
        ({"open": "BTN=25%", "seat": "BTN"}, "BTN:BB"),
        ({"open": "BTN=25%", "open_size": 10}, "--facing BTN"),
        ({"bounties": 5}, "payouts"),
    ],
)
def test_bad_input_is_refused_before_the_solve(monkeypatch, keywords, named):
    monkeypatch.setattr("pushfold.api.nash.solve_push_fold", pytest.fail)
    with pytest.raises(InputError, match=named):
        solve_nash([10] * 4, **keywords)


@pytest.mark.parametrize("keyword", inspect.signature(solve_nash).parameters)
@pytest.mark.parametrize("wrong", [b"10,10", object(), [[]], {"a": 1}, 1j], ids=type)
def test_a_wrong_type_is_an_input_error(keyword, wrong):
    needs = {"open_size": {"open": "SB=20%"}, "facing": {"seat": "BB"}}.get(keyword, {})
    with pytest.raises(InputError):
        solve_nash(**{"stacks": [10, 10], "payouts": [2, 1], **needs, keyword: wrong})


def test_a_result_survives_json_and_pickle():
    result = solve_nash([15, 9], open="SB=40%", payouts=[2, 1], bounties=1, call_scale=0.8)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert asdict(result.decisions[0])["range"] == result.to_dict()["decisions"][0]["range"]
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.slow
def test_every_difference_in_a_question_names_other_files(tmp_path):
    questions = [
        {},
        {"stacks": [10.00001, 10]},
        {"small_blind": 0.4},
        {"no_small_blind": True},
        {"seat": "SB"},
        {"call_scale": 0.7},
        {"call_scale": 0.7000001},
        {"locks": "BB=QQ+,JJ:0.501"},
        {"locks": "BB=QQ+,JJ:0.502"},
        {"open": "SB=30%"},
        {"open": "SB=30%", "ranking": "equity"},
        {"open": "SB=30%", "open_size": 2.5},
        {"payouts": [2, 1], "bounties": 1},
        {"payouts": [2, 1], "bounties": 1, "bounty_cash": 1},
    ]
    books = {solve_nash(**{"stacks": [10, 10]} | asked).save(tmp_path)[-1] for asked in questions}
    assert len(books) == len(questions)
