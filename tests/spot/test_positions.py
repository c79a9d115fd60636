import pytest

from pushfold import InputError
from pushfold.spot.positions import positions_at, seat_in_words, seat_named


@pytest.mark.parametrize(
    ("has_small_blind", "names"),
    [
        (True, "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB"),
        (True, "UTG UTG+1 LJ HJ CO BTN SB BB"),
        (True, "UTG LJ HJ CO BTN SB BB"),
        (True, "LJ HJ CO BTN SB BB"),
        (True, "SB BB"),
        (False, "UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN BB"),
        (False, "UTG LJ HJ CO BTN BB"),
    ],
)
def test_seats_are_named_as_players_name_them(has_small_blind, names):
    assert positions_at(len(names.split()), has_small_blind) == tuple(names.split())


@pytest.mark.parametrize("seats", [8, 9])
@pytest.mark.parametrize("name", ["UTG+1", "UTG1", "utg + 1"])
def test_utg_plus_one_is_second_to_act(seats, name):
    assert seat_named(positions_at(seats), name) == 1


@pytest.mark.parametrize("has_small_blind", [True, False])
@pytest.mark.parametrize("seats", range(2, 10))
def test_our_own_names_are_read_back(seats, has_small_blind):
    positions = positions_at(seats, has_small_blind)
    assert [seat_named(positions, name) for name in positions] == list(range(seats))
    assert seat_named(positions, "UTG") == 0
    assert len({seat_in_words(positions, n).split(", ")[1] for n in range(seats)}) == seats


def test_a_counted_name_that_the_table_lacks_points_to_the_seat():
    with pytest.raises(InputError, match="second to act, write HJ"):
        seat_named(positions_at(6), "UTG+1")
    with pytest.raises(InputError, match="third to act, write LJ"):
        seat_named(positions_at(8), "UTG2")


def test_a_dead_small_blind_has_no_seat():
    with pytest.raises(InputError, match="dead"):
        seat_named(positions_at(4, has_small_blind=False), "SB")
