"""What a player types that is nearly right is read, or the message says how to fix it."""

from pathlib import Path

import pytest

import pushfold
from pushfold.amounts import read_count


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("range saved.txt", "'saved.txt' is a file. To read it, put @ before it."),
        ("nash --stack 9 --lock BB=saved.txt", "put @ before it"),
        ("icm --stacks 1,2 --payouts saved.txt", "put @ before it"),
        ("icm --stacks 1,2 --payouts 5 --field saved.txt", "put @ before it"),
        ("range unsaved.txt", "is not a hand"),
        ("icm --stacks 1,2 --payouts $530x9", "The number of places comes first: 9x$530."),
        ("icm --stacks 1,245,000 --payouts 5 --field 9", "If that is one amount, write '1245000'"),
        (
            "nash --stack 2000 --big-blind 200 --payouts 5,3 --left 50 --average 40",
            "an average of 40 hold 2,000, and this table alone has 4,000",
        ),
        ("nash --stacks 10 --players 3", "To give it to every seat, use --stack."),
        ("nash --stack 10,12", "For a list, use --stacks."),
        ("nash --stack 9 --verify --deals 5", "from 1,000 to 1,000,000,000"),
    ],
)
def test_a_refusal_says_how_to_mend_it(cli, command, said):
    Path("saved.txt").write_text("22+")
    run = cli(*command.split())
    assert run.status == 2
    assert said in run.err


@pytest.mark.parametrize(("payouts", "status"), [("530x9", 2), ("9x530", 0), ("11x9", 0)])
def test_a_satellite_written_the_wrong_way_round(cli, payouts, status):
    run = cli("icm", "--stacks", "4,9", "--payouts", payouts, "--left", 12, "--average", 8)
    assert run.status == status
    assert ("or 9x530" in run.err) == bool(run.err) == bool(status)


def test_a_count_may_be_short():
    counts = [read_count(typed, "count", 1, 10**7) for typed in ("100k", "1.2M", "1.15k", 10.0)]
    assert counts == [100_000, 1_200_000, 1150, 10]


@pytest.mark.parametrize("typed", ["2.000", "2.5", "k", "1e3", True])
def test_what_is_no_count(typed):
    with pytest.raises(pushfold.InputError, match="whole number"):
        read_count(typed, "count", 1, 10**7)


def test_a_raise_as_a_multiple_is_in_big_blinds():
    spot = pushfold.solve_nash([30, 30], big_blind=2, open="SB=40%", open_size="4x")
    assert spot.opening.bet == 4


@pytest.mark.parametrize("facing", ["btn sb", "BTN; SB", "BTN, SB"])
def test_the_seats_faced_are_parted_as_in_any_list(facing):
    assert pushfold.solve_nash([9, 9, 9], seat="BB", facing=facing).asked == "BB:BTN,SB"


def test_paths_and_lists_of_cards_in_python(tmp_path):
    (hands := tmp_path / "hands.txt").write_text("QQ+")
    (field := tmp_path / "field.txt").write_text("10\n10\n")
    assert pushfold.read_range(hands).combos == 18
    assert pushfold.icm_equities([10, 10], [100], field=field).equities == pytest.approx([25, 25])
    assert pushfold.solve_nash([9, 9], hand=["As", "Kd"]).hand == "AKo"
    with pytest.raises(pushfold.InputError):
        pushfold.solve_nash([9, 9], hand=5)


def test_the_points_of_a_column_of_prizes_line_up(cli):
    rows = cli("icm", "--stacks", "5000,3000,2000", "--payouts", "1000,600").out.splitlines()[2:5]
    assert [row.split()[2] for row in rows] == ["703.57", "525.00", "371.43"]


def test_a_deepest_stack_that_looks_like_chips(cli):
    Path("hands.txt").write_text(cli("review", "--example").out, "utf-8")
    assert "3000bb" in cli("review", "hands.txt", "--list", "--max-stack", "3000").err
    assert not cli("review", "hands.txt", "--list", "--max-stack", "3000bb").err
