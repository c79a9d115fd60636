"""Pots where many narrow ranges share the cards, against dealers that share nothing with ours."""

from itertools import permutations

import numpy as np
import pytest
import slow

import pushfold
from pushfold.cards import COMBO_CARDS, COMBO_HAND, HAND_CHANCE, HANDS
from pushfold.equity.evaluator import evaluate
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.solver import solve_setup
from pushfold.pricing.ranking import read_range
from pushfold.solving.question import read_question
from pushfold.solving.whole_round import round_setup
from pushfold.spot.nodes import nodes_of


def worked(stacks, **question):
    working, solution = solve_setup(round_setup(read_question(stacks, **question)))
    assert solution.converged
    return working, nodes_of(solution)[solution.numbers[working.asked]]


def test_a_call_of_five_narrow_all_ins_is_worth_its_equity():
    ranges = ("TT+,AQ+", "JJ+,AK", "JJ+,AK", "QQ+,AK", "JJ+")
    did = ("LJ all-in", "HJ call", "CO call", "BTN call", "SB call")
    after = [f"{action}={hands}" for action, hands in zip(did, ranges, strict=True)]
    _, node = worked((15,) * 6, after=after, seat="BB")
    for hand in ("AA", "KK", "JJ", "TT", "AKs", "76s", "72o"):
        equity = pushfold.showdown_equity(hand, *ranges).players[0].equity
        assert node.gains[1, HANDS.index(hand)] == pytest.approx(90 * equity - 14, abs=node.error)


def test_at_a_whole_table_a_call_of_three_all_ins_is_worth_its_equity():
    working, solution = solve_setup(round_setup(read_question((5,) * 4, ante=0.25)))
    [node] = (each for each in nodes_of(solution) if each.name == "BB:CO,BTN,SB")
    moves = (working.game.move(node.decision.line[:length]) for length in (1, 2, 3))
    ranges = [
        ",".join(f"{hand}:{often:.2f}" for hand, often in zip(HANDS, weights, strict=True))
        for weights in (working.ranges[move] for move in moves)
    ]
    for hand in ("KQo", "AJo", "T9s", "55"):
        equity = pushfold.showdown_equity(hand, *ranges).players[0].equity
        assert node.gains[1, HANDS.index(hand)] == pytest.approx(20 * equity - 3.75, abs=node.error)


@pytest.mark.parametrize("stacks", [(20, 20, 20), (9, 14, 11, 20, 6)])
def test_an_answers_showdowns_are_those_of_its_own_ranges(stacks):
    working, _ = worked(stacks, bb_ante=1, after="BTN raise, SB call", seat="BB")
    moved = abs(working.with_showdowns().played.values - working.played.values)
    assert moved[working.game.moves(working.game.numbers[working.asked])].max() < 1e-3


def test_the_estimate_of_a_crowded_pot_knows_that_most_of_it_goes_out():
    """With any two cards all round, every order is as likely as any other."""
    stacks, prizes = (4, 30, 12, 7, 20, 16), (30, 25, 20, 15, 10)
    after = "LJ all-in, HJ all-in, CO call, BTN call, SB call"
    setup = round_setup(read_question(stacks, payouts=prizes, after=after))
    game = Game(setup.spot, setup.shape, {})
    [leaves] = game.leaf_of[game.showing.all(axis=1) & (game.bets >= 4).all(axis=1)][-1:]
    found = checked_down(game, np.ones((game.move_count, 169))).values[leaves] @ HAND_CHANCE

    def worth(order):
        won = slow.settle(stacks, dict(enumerate(order)))
        left = [seat for seat in range(6) if won[seat]]
        out = sorted(set(range(6)) - set(left), key=lambda seat: -stacks[seat])
        paid = [*slow.icm([int(won[seat]) for seat in left], prizes), *(*prizes, 0)[len(left) :]]
        return np.array(paid, float)[np.argsort(left + out)]

    real = np.mean([worth(order) for order in permutations(range(6))], axis=0)
    # It is rough, so such pots are dealt where they matter. If half survived, it would be 4.7 out.
    assert found + game.worth_before == pytest.approx(real, abs=1.25)


def places_when_dealt(ranges, random):
    """[deal, seat] by throwing away every deal in which a card comes twice."""
    weights = (read_range(hands).hand_weights[COMBO_HAND] for hands in ranges)
    holes = [COMBO_CARDS[random.choice(1326, 3_000_000, p=each / each.sum())] for each in weights]
    cards = np.hstack((*holes, random.integers(52, size=(3_000_000, 5)))).astype(np.int8)
    cards = cards[(np.diff(np.sort(cards)) > 0).all(axis=1)]
    seats = range(len(ranges))
    strengths = np.transpose([evaluate(cards[:, np.r_[2 * n, 2 * n + 1, -5:0]]) for n in seats])
    return (strengths[:, None] > strengths[..., None]).sum(axis=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "did", "ranges"),
    [
        (
            (12, 8, 20, 6, 15),
            ("HJ all-in", "CO call", "BTN all-in", "SB call"),
            ("30%", "99+,AQ+", "99+,AQ+", "20%"),
        ),
        # The short stack mostly survives, so a loss costs more than it would on average.
        ((6, 18, 20), ("BTN all-in", "SB all-in"), ("KK+", "88-JJ,AQ+")),
    ],
)
def test_a_satellite_call_counts_who_else_goes_out(stacks, did, ranges):
    """Two seats are won."""
    after = [f"{action}={hands}" for action, hands in zip(did, ranges, strict=True)]
    working, node = worked(stacks, payouts=(1, 1), after=after, seat="BB")
    game = working.game
    calls = working.played.values[game.starts[game.numbers[working.asked]]] + game.worth_before[-1]

    def worth(hand):
        places = places_when_dealt((*ranges, hand), np.random.default_rng(1))
        orders, counts = np.unique(places, axis=0, return_counts=True)
        return np.average([prize(order) for order in orders], weights=counts)

    def prize(order):
        won = slow.settle(stacks, dict(enumerate(order)))
        left = [round(60 * chips) for chips in won if chips]
        if won[-1]:
            return slow.icm(left, (1, 1))[-1]
        return float(len(left) == 1 and bool(won[2]))  # the largest of those that go out is second

    real = {hand: worth(hand) for hand in ("AA", "QQ", "AKo", "76s")}
    error = node.error * node.worth
    for hand, value in real.items():
        assert calls[HANDS.index(hand)] == pytest.approx(value, abs=error)
        if len(stacks) > 3:  # at three seats, what a fold is worth depends on the hand
            found = node.values[1, HANDS.index(hand)] - node.values[1, HANDS.index("AA")]
            assert found == pytest.approx(value - real["AA"], abs=error)


BOUNTY_HUNT = {
    "stacks": (2, 20, 20, 20, 20),
    "bounties": ["60bb", "5bb", "5bb", "5bb", "5bb"],
    "after": "HJ all-in, CO fold, BTN fold",
    "seat": "SB",
}


@pytest.mark.slow
def test_seats_that_pass_up_a_large_bounty_do_not_hold_only_the_lowest_cards():
    working, node = worked(**BOUNTY_HUNT)
    has_deuce = np.array(["2" in hand for hand in HANDS])
    for length in (2, 3):
        folded = HAND_CHANCE * working.ranges[working.game.move(working.asked[:length])]
        assert folded @ has_deuce / folded.sum() < 2 * HAND_CHANCE @ has_deuce
    assert node.reach < 0.001
    assert node.error >= node.gains.max() / 100 > 0.3


def test_an_everyday_question_needs_no_deals():
    working, _ = worked((20,) * 6, bb_ante=1, after="LJ raise, CO call", seat="BB")
    assert not working.model.crowds
