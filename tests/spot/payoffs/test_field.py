"""ICM over a whole tournament."""

import math
from functools import cache

import numpy as np
import pytest
import slow
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from pushfold import icm_equities
from pushfold.spot.payoffs.clocks import by_clocks
from pushfold.spot.payoffs.field import ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs, by_recursion
from pushfold.spot.payoffs.protocol import big_blind_worth, nothing_at_stake
from pushfold.spot.pots import Outcomes


def falling(paid):
    return [1000 / place**0.8 for place in range(1, paid + 1)]


def worth(model, before, after):
    return model.worth(Outcomes.of_stacks(np.array(before, float), np.array(after, float)))


@pytest.mark.slow
@given(
    st.lists(st.integers(1, 10_000), min_size=3, max_size=6),
    st.sampled_from([(50, 30, 20), (1,), (7, 7), (9, 5, 4, 3, 2, 1)]),
    st.integers(1, 2),
)
def test_a_field_equals_every_finishing_order(stacks, prizes, elsewhere):
    model = IcmPayoffs.of(prizes, len(stacks) - elsewhere, ListedField(tuple(stacks[-elsewhere:])))
    found = model.equities(np.array(stacks[:-elsewhere], float))
    assert found == pytest.approx(slow.icm(stacks, prizes)[:-elsewhere], rel=1e-8)


@pytest.mark.parametrize("seed", range(40))
def test_clocks_equal_the_recursion_however_unequal_the_stacks(seed):
    random = np.random.default_rng(seed)
    players = random.integers(10, 17)
    stacks = np.exp(random.normal(0, (0.1, 0.7, 2, 3)[seed % 4], players))
    seats, paid = random.integers(1, 10), random.integers(1, players + 1)
    prizes = falling(paid) if seed % 3 else [1.0] * paid
    exact = by_recursion(stacks[None], prizes)[0]
    model = IcmPayoffs.of(prizes, seats, ListedField(tuple(stacks[seats:])))
    assert model.equities(stacks[:seats]) == pytest.approx(exact[:seats], rel=1e-8, abs=0)
    assert by_clocks(stacks, prizes) == pytest.approx(exact, rel=1e-8, abs=0)


def exact_in_groups(stack, groups, prizes):
    """Malmuth-Harville by its definition, where the others hold only a few sizes of stack."""

    @cache
    def equity(counts, place):
        if place == len(prizes):
            return 0.0
        chips = stack + sum(size * count for size, count in zip(groups, counts, strict=True))
        total = stack * prizes[place]
        for at, (size, count) in enumerate(zip(groups, counts, strict=True)):
            if count:
                total += (
                    size * count * equity((*counts[:at], count - 1, *counts[at + 1 :]), place + 1)
                )
        return total / chips

    return equity(tuple(groups.values()), 0)


@pytest.mark.parametrize(
    ("groups", "prizes"),
    [
        ({4: 500, 45: 498}, falling(150)),
        ({4: 100, 45: 50}, falling(150)),
        ({0.5: 20, 30: 85}, [530] * 100),
    ],
)
def test_a_large_field_equals_the_definition(groups, prizes):
    field = [size for size, count in groups.items() for _ in range(count)]
    first = next(iter(groups))
    exact = exact_in_groups(11, groups | {first: groups[first] + 1}, prizes)
    assert icm_equities([11, first], prizes, field=field).equities[0] == pytest.approx(exact, 1e-8)


def test_ten_thousand_players_equal_adaptive_integration():
    prizes, others = np.array(falling(1500)), 9999

    def density(time):
        rung = stats.binom.pmf(np.arange(1500), others, -math.expm1(-20 * time))
        return 7 * math.exp(-7 * time) * (rung @ prizes)

    exact, _ = integrate.quad(density, 0, 0.012, points=[1e-5, 1e-4, 1e-3, 0.008], epsrel=1e-10)
    found = IcmPayoffs.of(prizes.tolist(), 1, ListedField((20.0,) * others)).equities(
        np.array([7.0])
    )
    assert found[0] == pytest.approx(exact, rel=1e-8)


def test_many_stacks_share_out_all_the_prizes():
    stacks = np.random.default_rng(1).lognormal(8, 0.7, 300).round().tolist()
    everyone = icm_equities(stacks, falling(45)).equities
    assert sum(everyone) == pytest.approx(sum(falling(45)), rel=1e-9)
    for seats in (9, 30):
        table = icm_equities(stacks[:seats], falling(45), field=stacks[seats:])
        assert table.equities == pytest.approx(everyone[:seats], rel=1e-8)


def test_a_seat_that_goes_out_takes_its_place_in_the_whole_field():
    prizes = (50, 25, 12, 8, 5)
    model = IcmPayoffs.of(prizes, 4, ListedField((20.0, 30.0)))
    before = 15, 6, 9, 9
    one, two, three = worth(model, before, [[21, 0, 9, 9], [30, 0, 0, 9], [39, 0, 0, 0]])
    assert one == pytest.approx(np.insert(slow.icm([21, 9, 9, 20, 30], prizes)[:3], 1, 0))
    assert two[1:3] == pytest.approx([0, 5])
    assert three == pytest.approx([slow.icm([39, 20, 30], prizes)[0], 0, 6.5, 6.5])


def test_outcomes_in_bulk_equal_each_alone():
    random = np.random.default_rng(2)
    before = np.arange(5.0, 14)
    after = random.random((700, 9)) * (random.random((700, 9)) < 0.7)
    after *= before.sum() / after.sum(axis=1, keepdims=True)
    for model in IcmPayoffs.of(falling(9), 9), IcmPayoffs.of(falling(20), 9, SpreadField(13, 10.0)):
        alone = [worth(model, before, [row])[0] for row in after[::50]]
        assert worth(model, before, after)[::50] == pytest.approx(np.array(alone), rel=1e-8)
    assert worth(IcmPayoffs.of(falling(9), 9), before, after).sum(axis=1) == pytest.approx(
        sum(falling(9))
    )


def test_the_spread_has_the_lobbys_chips_and_the_stated_shape():
    field = SpreadField(991, 25.0)
    assert field.chips(np.full(9, 10.0)) == 25 * 1000 - 90
    assert np.log(field.shape()).std() == pytest.approx(0.7, abs=0.002)
    listed = field.shape() * (24_910 / field.shape().sum())
    assert icm_equities([10] * 9, falling(150), left=1000, average=25).equities == pytest.approx(
        icm_equities([10] * 9, falling(150), field=listed).equities
    )


def test_with_one_prize_a_field_is_chips():
    model = IcmPayoffs.of([1000], 3, SpreadField(97, 10.0))
    assert big_blind_worth(model, np.array([3.0, 10, 30])) == pytest.approx([1, 1, 1])


@pytest.mark.parametrize(
    ("model", "nothing"),
    [
        (IcmPayoffs.of([100] * 3, 3), True),
        (IcmPayoffs.of([100] * 12, 3, SpreadField(9, 10.0)), True),
        (IcmPayoffs.of([100] * 11, 3, SpreadField(9, 10.0)), False),
        (IcmPayoffs.of([100, 100, 99.99], 3), False),
        (IcmPayoffs.of([100], 3).simpler, False),
    ],
)
def test_nothing_at_stake(model, nothing):
    assert nothing_at_stake(model, np.array([5.0, 10, 15])) is nothing
