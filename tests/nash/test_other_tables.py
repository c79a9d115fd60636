"""Straddles, rake and bounties of every kind, against a reference that deals the money itself."""

import shlex
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
import slow

import pushfold
from pushfold.equity.orders import ORDERS
from pushfold.equity.tables import two_way_counts
from pushfold.equity.triples import counts_with


def dealt_out(stacks, posts, order, dead=0, rake=0, cap=None):
    """In whole chips. `order` has the place of each seat that is all-in. Then who put out whom."""
    paid = [
        stacks[seat] - dead * (seat == len(stacks) - 1) if seat in order else post
        for seat, post in enumerate(posts)
    ]
    top = paid.index(max(paid))
    paid[top] = sorted(paid)[-2]  # the rest of it goes back
    pot = sum(paid) + dead
    kept = 1 - Fraction(min(rake * pot, cap or pot)) / pot * (len(order) > 1)
    won = slow.settle(paid, order, dead)
    after = [s - p + float(kept) * w for s, p, w in zip(stacks, paid, won, strict=True)]
    after[-1] -= dead
    knockouts = np.zeros((len(stacks),) * 2)
    for loser in (seat for seat in order if after[seat] == 0):
        eligible = [seat for seat in order if paid[seat] >= paid[loser]]
        winners = [seat for seat in eligible if order[seat] == min(map(order.get, eligible))]
        knockouts[winners, loser] = 1 / len(winners)
    return np.array(after), knockouts


@cache
def three_way_counts():
    return [counts_with(hand).astype(np.float32) for hand in range(169)]


def expected(frequencies, turns, worth):
    """[seat] over every deal. `frequencies` are by a seat and those that are all-in before it."""
    total, deals = 0, 0
    for choices in product((True, False), repeat=len(turns)):
        ranges, all_in = [None] * len(turns), ()
        for seat, moves_in in zip(turns, choices, strict=True):
            often = frequencies.get((seat, frozenset(all_in)), np.ones(169))  # a walk
            ranges[seat], all_in = often if moves_in else 1 - often, all_in + (seat,) * moves_in
        if not all_in:
            continue
        if len(turns) == 2:
            orders, counts = [(0, 1), (0, 0), (1, 0)], ranges[0] @ (ranges[1] @ two_way_counts())
        else:
            by_hand = [ranges[2] @ np.tensordot(ranges[1], c, 1) for c in three_way_counts()]
            orders, counts = ORDERS, ranges[0] @ by_hand
        for order, count in zip(orders, counts, strict=True):
            total, deals = total + count * worth({s: order[s] for s in all_in}), deals + count
    return total / deals


def assert_exact(result, turns, worth):
    """Its EVs are the reference's, and no seat gains there by taking each hand's better play."""
    rows = {(d.seat, frozenset(d.all_in)): d for d in result.decisions}
    often = {key: np.array(list(d.frequency.values())) for key, d in rows.items()}
    evs = expected(often, turns, worth)
    assert [seat.ev for seat in result.seats] == pytest.approx(evs, abs=2e-5)
    noise = np.random.default_rng(38).random(169)
    for key in rows:
        # A change of range changes the EV by the claimed gains, so those are true too.
        gains = np.array(list(rows[key].gain.values()))
        for other in (gains > 0, gains > 0.2, gains > -0.2, noise):
            changed = expected(often | {key: 1.0 * other}, turns, worth)
            assert changed[key[0]] < evs[key[0]] + 2e-4


@pytest.mark.parametrize(("rake", "cap"), [(5, None), (5, 1), (10, 3)])
def test_heads_up_with_a_rake(rake, cap):
    def worth(order):
        after, _ = dealt_out((24, 32), (1, 2), order, 2, Fraction(rake, 100), cap and 2 * cap)
        return (after - (24, 32)) / 2

    assert_exact(
        pushfold.solve_nash([12, 16], bb_ante=1, rake=f"{rake}%", rake_cap=cap), (0, 1), worth
    )


@pytest.mark.slow
def test_three_seats_with_a_straddle_a_rake_and_bounties():
    def worth(order):
        after, knockouts = dealt_out((36, 20, 28), (4, 1, 2), order, 0, Fraction(1, 20), 3)
        return (after - (36, 20, 28)) / 2 + knockouts @ (4, 1, 2)

    result = pushfold.solve_nash(
        [18, 10, 14], straddle=2, rake="5%", rake_cap=1.5, bounties="4bb,1bb,2bb"
    )
    assert [(s.position, s.stack) for s in result.seats] == [("BTN", 18), ("SB", 10), ("BB", 14)]
    assert [d.name for d in result.decisions] == [
        "SB",
        "BB",
        "BB:SB",
        "BTN:SB",
        "BTN:BB",
        "BTN:SB,BB",
    ]
    assert {(k.winner, k.loser): k.big_blinds for k in result.knockouts} == pytest.approx(
        {(0, 1): 1, (0, 2): 2, (2, 1): 1}
    )
    assert_exact(result, (1, 2, 0), worth)


@pytest.mark.slow
def test_three_seats_with_mystery_bounties():
    stacks, prizes, envelopes = (28, 12, 18), [500, 300, 200], [50, 250]

    def worth(order):
        after, knockouts = dealt_out(stacks, (0, 1, 2), order)
        left = [seat for seat in range(3) if after[seat]]
        out = sorted(set(range(3)) - set(left), key=lambda seat: -stacks[seat])
        money = np.zeros(3)
        money[left] = slow.icm([Fraction(after[seat]) for seat in left], prizes)
        money[out] = prizes[len(left) :]
        drawn = knockouts.sum(axis=1) * np.mean(envelopes)
        return money + drawn + (sum(envelopes) - drawn.sum()) * after / sum(stacks)

    result = pushfold.solve_nash([14, 6, 9], payouts=prizes, mystery=envelopes)
    often = {
        (d.seat, frozenset(d.all_in)): np.array([*d.frequency.values()]) for d in result.decisions
    }
    evs = expected(often, (0, 1, 2), worth)
    assert [seat.ev for seat in result.seats] == pytest.approx(evs, abs=1e-3)
    assert evs.sum() == pytest.approx(1300)


def test_a_starting_bounty_is_a_quarter_of_a_starting_stack():
    """The players' rule, where half the buy-in is the bounty and half of that is paid at once."""
    table = {"stacks": "9000,5000", "big_blind": 500}
    priced = pushfold.solve_nash(**table, bounties=5, buy_in=10, starting_stack=10_000)
    same = pushfold.solve_nash(**table, bounties="5bb")
    assert priced.unit == "bb"
    assert [(k.bounty, k.cash, k.big_blinds) for k in priced.knockouts] == [
        (5, 2.5, pytest.approx(5))
    ]
    assert priced.decision("SB").gain == pytest.approx(same.decision("SB").gain)


def test_once_the_small_blind_has_folded_a_straddle_is_heads_up_at_twice_the_stakes():
    straddled = pushfold.solve_nash([20, 20, 20], small_blind="0bb", straddle=2, locks="SB=none")
    plain = pushfold.solve_nash([10, 10])
    assert straddled.decision("BB").percent == pytest.approx(plain.decision("SB").percent, abs=1)
    assert straddled.decision("BTN:BB").percent == pytest.approx(
        plain.decision("BB").percent, abs=1
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        ([12, 7, 20, 15, 9, 30, 5, 11, 14, 8], {"bb_ante": 1}),
        ([25, 14, 30, 18, 9, 22], {"straddle": 2, "bb_ante": 1, "rake": "5%", "rake_cap": 2}),
        ([12, 7, 20, 15, 9], {"bounties": "3bb"}),
    ],
)
def test_full_tables_give_what_real_deals_do(stacks, options):
    result = pushfold.solve_nash(stacks, **options).verify(3_000_000)
    assert result.converged
    assert [seat.stack for seat in result.seats] == stacks
    for seat in result.seats:
        assert seat.dealt_ev == pytest.approx(seat.ev, abs=0.01 + 2 * seat.dealt_std_error)
    # Ten seats have a hundred such decisions, so the deals' own noise is taken out of them all.
    # Each counts by how surely it is measured.
    common = [row for row in result.decisions if row.reach >= 0.01]
    errors, noise = np.square([(r.dealt_gain_error, r.dealt_gain_std_error) for r in common]).T
    limit = (result.real_game_error / 2) ** 2
    assert np.average(errors - noise, weights=(noise + limit) ** -2.0) < limit


def test_ten_seats_have_their_names():
    table = pushfold.break_even("10%", players=10, seat="UTG3", stack=10)
    assert (table.players, table.seat) == (10, "UTG3")


@pytest.mark.parametrize(
    ("stacks", "options", "cause"),
    [
        ([10, 10], {"straddle": 2}, "Heads-up"),
        ([10] * 3, {"straddle": 1.5}, "1.5 bb, and a straddle is at least 2"),
        ([2000] * 3, {"straddle": 300, "big_blind": 200}, "1.5 bb"),
        ([3, 10, 10], {"straddle": 4}, "more than BTN"),
        ([10] * 3, {"straddle": 2, "payouts": "65,35", "future": 1}, "no straddle"),
        ([10] * 3, {"straddle": 2, "open": "BTN=20%"}, "The straddle cannot open"),
        ([10] * 3, {"straddle": 2, "open": "SB=20%", "open_size": 3}, "minimum of 4"),
        ([10] * 3, {"rake": "5%", "payouts": "65,35"}, "--rake or --payouts"),
        ([10] * 3, {"rake": 5}, "5% or 0.05"),
        ([10] * 3, {"rake": "50%"}, "over 25%"),
        ([10] * 3, {"rake_cap": 3}, "needs the rake"),
        ([2000] * 3, {"rake": "5%", "rake_cap": 600, "big_blind": 200}, "could be chips"),
        ([10] * 11, {}, "2 to 10 stacks"),
    ],
)
def test_refusals(stacks, options, cause):
    for solve in (pushfold.solve_nash, pushfold.solve_preflop)[: 1 + ("open" not in options)]:
        with pytest.raises(pushfold.InputError, match=cause):
            solve(stacks, **options)


def test_the_command_for_preflop_names_the_same_table(cli):
    table = "--stacks", "30,24,28", "--straddle", 2, "--rake", "5%", "--rake-cap", 3
    asked = cli("nash", *table, "--limp", "SB=30%", "--seat", "BTN", "--json").json
    assert (asked["opening"]["seat"], asked["opening"]["bet"]) == (1, 2)
    assert asked["blinds"] == {
        "small_blind": 0.5,
        "ante": 0,
        "bb_ante": 0,
        "straddle": 2,
        "rake": 0.05,
        "rake_cap": 3,
    }
    answer = cli(*shlex.split(asked["preflop_command"])[1:], "--json").json
    assert (answer["blinds"], answer["asked"]) == (asked["blinds"], "BTN:SB-limp")
    assert [seat["stack"] for seat in answer["seats"]] == [30, 24, 28]
    [row] = (row for row in answer["decisions"] if row["name"] == answer["asked"])
    assert [(a["action"], a["to"]) for a in row["actions"]] == [
        ("check", None),
        ("raise", 6),
        ("all-in", 30),
    ]
    assert (row["seat"], [turn["seat"] for turn in row["line"]]) == (0, [1, 2])
