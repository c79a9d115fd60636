import pytest

from pushfold import InputError
from pushfold.cards import HANDS
from pushfold.pricing.openings import opening_at, opening_range, read_raise, seat_and_range
from pushfold.pricing.ranking import read_range
from pushfold.spot.table import Blinds, Table

TABLE = Table((20, 15, 12, 9), Blinds(ante=0.1))


@pytest.mark.parametrize("typed", ["BTN=QQ+", " bu = QQ+", {"BTN": "QQ+"}, ("btn", "QQ+")])
def test_an_opener_in_any_form(typed):
    seat, hands = seat_and_range(TABLE, typed)
    opening = opening_at(TABLE, seat, opening_range(TABLE, seat, hands), 2)
    assert (opening.seat, opening.bet, opening.is_limp) == (1, 2, False)
    assert {h for h, w in zip(HANDS, opening.weights, strict=True) if w} == {"AA", "KK", "QQ"}


@pytest.mark.parametrize(
    "typed", ["25%", "CO", 5, b"CO=25%", {}, {"CO": "5%", "SB": "5%"}, (0, "AA")]
)
def test_what_is_not_one_seat_and_a_range(typed):
    with pytest.raises(InputError, match="CO=25%"):
        seat_and_range(TABLE, typed)


@pytest.mark.parametrize(
    ("size", "chips", "bet"),
    [(None, 200, 2), (2.5, 1, 2.5), ("2.5", 200, 2.5), ("500", 200, 2.5), ("3bb", 2, 3)],
)
def test_a_raise_is_in_the_unit_that_fits(size, chips, bet):
    assert read_raise(TABLE, 0, size, chips) == bet


def test_a_raise_that_fits_both_units_is_refused():
    with pytest.raises(InputError, match="3bb or 6bb"):
        read_raise(TABLE, 0, "6", 2)


@pytest.mark.parametrize(("size", "chips"), [("1.99", 1), ("1", 1), ("1.5bb", 200), ("300", 200)])
def test_a_raise_below_the_minimum(size, chips):
    with pytest.raises(InputError, match="minimum"):
        read_raise(TABLE, 0, size, chips)


@pytest.mark.parametrize(
    ("seat", "hands", "bet", "named"),
    [
        (3, "AA", 2, "big blind cannot open"),
        (3, "AA", None, "big blind cannot limp"),
        (0, "none", 2, "empty"),
        (2, "AA", 11.9, "--facing SB"),  # all that the ante leaves
    ],
)
def test_openings_that_cannot_be(seat, hands, bet, named):
    with pytest.raises(InputError, match=named):
        opening_at(TABLE, seat, read_range(hands), bet)


def test_one_combo_is_a_share_of_its_hand():
    opening = opening_at(TABLE, 0, read_range("AsKs"), 2)
    assert opening.weights[HANDS.index("AKs")] == 0.25
