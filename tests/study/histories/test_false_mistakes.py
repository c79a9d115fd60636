"""Plays that look like mistakes only if something in the file is missed."""

from dataclasses import replace

import numpy as np
import pytest
from dealer import dealt

import pushfold
from pushfold import InputError
from pushfold.study.histories import reviewing, splitting, verdicts
from pushfold.study.histories.situations import Skip
from pushfold.study.histories.verdicts import NARROW

TABLE = [800, 2000, 2000]


@pytest.fixture
def review(tmp_path):
    def review(*hands, **options):
        (tmp_path / "hands.txt").write_text("".join(hands), "utf-8")
        return pushfold.review_hands(tmp_path / "hands.txt", **options)

    return review


@pytest.mark.parametrize(
    ("notice", "reason"),
    [
        ("P0 has timed out", Skip.TIMED_OUT),
        ("P0 has timed out while disconnected", Skip.TIMED_OUT),
        ("P0 did not respond in time", Skip.TIMED_OUT),
        ("P0 is sitting out", Skip.AWAY),
        ("P0 is sitting out\nP0 has returned", None),
        ("P1 has timed out", None),
        ('P1 said, "P0 has timed out"', None),
    ],
)
def test_a_time_out_is_no_fold(review, notice, reason):
    text = dealt(TABLE, "f", cards="As Ad").replace("P0: folds", f"{notice}\nP0: folds")
    assert review(text, list=True).hands[0].skipped == reason


def test_a_fold_before_sitting_out_is_judged(review):
    text = dealt(TABLE, "f", cards="As Ad").replace("P0: folds", "P0: folds\nP0 is sitting out")
    assert review(text).mistakes == 1


@pytest.mark.slow
def test_a_call_breaks_even_at_the_bounty_that_is_stated(review):
    """Only the caller can win it, so its worth is the loss over the chance of a win."""
    call = dealt([800, 2000, 2000], "a f c", 2, "Th 7c", bounties=[50, 9, 9])
    [plain], found = (
        review(call.replace(" bounty", "").replace(", $50", "").replace(", $9", "")).hands,
        review(call),
    )
    [hand] = found.hands
    assert plain.mistake and not hand.mistake and found.turn_on_a_bounty == [hand]
    assert (found.mistakes, found.loss, hand.skipped) == (0, 0, Skip.BOUNTY)
    # The pusher expects wider calls, and so pushes somewhat tighter than in chips.
    pushes = pushfold.solve_preflop([8, 20, 20]).decision("BTN").ranges[-1]
    wins = pushfold.showdown_equity("T7o", pushes).players[0].win
    assert plain.loss / wins < hand.break_even_bounty < 1.5 * plain.loss / wins


@pytest.mark.parametrize(
    "header", ["$8+$4+$1 USD", "Bounty Hunters $5.40", "Mystery Battle Royale $25", "Big PKO $22"]
)
def test_a_bounty_that_only_the_header_shows_is_not_forgotten(review, header):
    call = dealt(TABLE, "a f c", 2, "Th 7c").replace("$10+$1 USD", header)
    assert review(call).hands[0].skipped == Skip.BOUNTY


@pytest.mark.slow
def test_what_no_bounty_could_excuse_is_still_a_mistake(review):
    assert review(dealt(TABLE, "f", cards="As Ad", bounties=[9, 9, 9])).mistakes == 1
    assert review(dealt([900, 900], "a", cards="7s 2d", bounties=[9, 9])).mistakes == 1


@pytest.mark.slow
def test_a_plain_bounty_is_read_from_the_buy_in(review):
    call = dealt([600, 650, 1000], "a f c", 2, "Kd Js").replace("$10+$1", "$8.00+$4.00+$1.00")
    [hand] = review(call, payouts="31.2,16.8").hands
    assert (hand.best, hand.counted_in) == ("all-in", "prizes and bounties")
    assert review(call.replace("+$4.00", ""), payouts="31.2,16.8").hands[0].best == "fold"
    assert '--bounties "4; 4; 4" --bounty-cash 1.0' in hand.command


@pytest.mark.parametrize("payouts", ["65%,35%", "65,35"])
def test_percentages_are_not_added_to_money(review, payouts):
    hand = dealt(TABLE, "f a f", 2, bounties=[250] * 3)
    with pytest.raises(InputError, match="percentages"):
        review(hand, payouts=payouts)
    assert review(hand, payouts="$65,$35").judged == 1


def test_one_list_of_prizes_does_not_serve_two_buy_ins(review):
    one, other = (dealt(TABLE, "a", number=n, bounties=[5] * 3) for n in (1, 2))
    with pytest.raises(InputError, match=r"'10\+1' and '50\+5'"):
        review(one, other.replace("$10+$1", "$50+$5"), payouts="$65,$35")


@pytest.mark.parametrize(("place", "early"), [("13th", True), ("4th", True), ("3rd", False)])
def test_a_later_finish_shows_that_other_tables_were_playing(review, place, early):
    first, last = (dealt(TABLE, "a c", number=n, tournament=7) for n in (1, 2))
    last = last.replace("*** SUMMARY", f"P0 finished the tournament in {place} place\n*** SUMMARY")
    found = review(first, last, payouts="5,3,2", list=True)
    assert found.skipped == ({Skip.OTHER_TABLES: 2} if early else {})


def test_with_nothing_at_stake_nothing_is_judged(review):
    found = review(dealt(TABLE, "f", cards="As Ad"), payouts="9x530")
    assert (found.judged, found.skipped) == (0, {Skip.NOTHING_AT_STAKE: 1})


def test_a_call_with_chips_behind_is_judged_as_a_call(review):
    call, all_in = (
        review(dealt([250, 2000, 2000], f"a {did}", 1, "7s 2d")).hands[0] for did in "ca"
    )
    assert (call.played, all_in.played, call.best) == ("call", "all-in", "fold")
    assert 0 < call.loss < all_in.loss


@pytest.mark.parametrize(
    "other",
    [
        "Ignition Hand #12: HOLDEM\nSeat 1: Dealer [ME] (1,500 in chips)\nSeat 2: BB (900)\n",
        "Mano n.º 12 de PokerStars\nAsiento 1: a (1500 en fichas)\nAsiento 2: b (900 en fichas)\n",
        '<game gamecode="12">\n<general/>\n</game>\n',
    ],
)
def test_every_hand_of_another_site_is_listed(review, other):
    ours = [dealt(TABLE, "a", number=n) for n in (1, 2)]
    found = review(other, "\n", ours[0], other, "\n", other, "\n", ours[1], other, list=True)
    assert (len(found.hands), len(found.unread)) == (2, 4)


def test_a_bounty_that_the_hero_cannot_win_excuses_no_fold(review, monkeypatch):
    monkeypatch.setattr("pushfold.study.histories.bounties._search", None)
    fold = dealt([500, 2000, 2000], "f", cards="Qh 9h").replace("$10+$1 USD", "Big PKO")
    assert review(fold).mistakes == 1


@pytest.mark.parametrize(("site", "dead"), [("PokerStars", False), ("Winamax", True)])
def test_later_hands_follow_the_sites_rule_for_the_button(review, monkeypatch, site, dead):
    """As the histories show: Winamax's small blind can be dead, and PokerStars' is not."""
    renamed = [replace(each, name=site) for each in splitting.SITES]
    monkeypatch.setattr(splitting, "SITES", renamed)
    [hand] = review(dealt([300, 400], "a"), payouts="65,35", future=1).hands
    assert hand.command.count("--button dead") == dead


@pytest.mark.parametrize(("margins", "is_mistake"), [(2, False), (2 * NARROW, True)])
def test_a_narrow_mistake_must_stand_in_a_longer_solve(review, monkeypatch, margins, is_mistake):
    """The first solve is made to say that folding 72o loses so many margins."""

    def spoilt(verdict):
        values, strategy = verdict.answer.values.copy(), verdict.answer.strategy.copy()
        values[0, 0, verdict.case.hand_number] = margins * verdict.margin
        strategy[0, :, verdict.case.hand_number] = np.arange(strategy.shape[1]) == 0
        return replace(verdict, answer=replace(verdict.answer, values=values, strategy=strategy))

    def answered(waiting, *task, is_longer=False):
        found = verdicts.answered(waiting, *task, is_longer=is_longer)
        return found if is_longer else list(map(spoilt, found))

    monkeypatch.setattr(reviewing, "answered", answered)
    monkeypatch.setattr(reviewing, "_is_plain_fold", lambda _: False)
    [hand] = review(dealt([800, 800], "f", cards="7s 2d")).hands
    assert hand.loss > 0
    assert hand.mistake == is_mistake == (hand.loss > hand.margin)
    assert any("longer solve" in said for said in hand.assumptions) != is_mistake


def test_a_real_narrow_mistake_stays_one(review):
    first = pushfold.solve_preflop([8, 8]).decision("SB")
    losses = {hand: max(gains) / first.gain_error for hand, gains in first.gain.items()}
    name = min((hand for hand in losses if hand.endswith("o")), key=lambda h: abs(losses[h] - 2.5))
    [hand] = review(dealt([800, 800], "f", cards=f"{name[0]}s {name[1]}d")).hands
    assert hand.margin < hand.loss < NARROW * hand.margin
