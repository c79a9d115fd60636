"""A tournament's options, from the command line to a stored model and back."""

import json
import subprocess
import sys

import msgspec
import pytest

from pushfold import InputError, icm_equities
from pushfold.spot.payoffs.bounties import KnockoutBonus
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.payoffs.reading import read_payoffs
from pushfold.spot.payoffs.typed import TypedTournament
from pushfold.spot.table import Blinds, Table
from pushfold.study.sets.schema import StoredPayoffs

pytestmark = pytest.mark.filterwarnings("error")

TABLE = Table((10.0, 20.0, 30.0), Blinds())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"left": 2, "average": 20}, r"Fewer players are left \(2\) than there are seats \(3\)"),
        ({"left": 6, "average": 10}, "leaves the field no chips"),
        ({"left": 50_001, "average": 20}, "limit of 50,000"),
        ({"left": "many", "average": 20}, "whole number"),
        ({"field": [5] * 49_998}, "limit of 50,000"),
        ({"left": 9}, "--average"),
        ({"average": 9}, "--left"),
        ({"field": "5,5", "left": 5}, "not both"),
        ({"field": "5,0"}, "more than zero"),
        ({"bounties": "5,5"}, "2 bounties for 3 seats"),
        ({"bounties": "5bb"}, "money"),
        ({"bounties": 5, "payouts": None}, "no payouts.*--starting-stack.*4bb"),
        ({"left": 9, "average": 20, "payouts": None}, "no payouts"),
        ({"bounty_cash": "50%"}, "--bounties"),
        (
            {"payouts": None, "bounties": "4bb", "bounty_cash": 1},
            "--bounty-cash is for a bounty in",
        ),
        ({"payouts": None, "bounties": "4bb,3,2"}, "mix big blinds and money"),
        ({"payouts": None, "bounties": "4bb", "left": 9}, "--left counts only beside prizes"),
        ({"payouts": None, "bounties": 5, "buy_in": 9, "starting_stack": 5000}, "--big-blind"),
        (
            {"payouts": None, "bounties": 5, "buy_in": "9+1", "starting_stack": 50},
            "without the fee",
        ),
        ({"payouts": None, "starting_stack": 50}, "none are given"),
        ({"buy_in": 10}, "--buy-in is for --payouts typical"),
        ({"mystery": "4x10"}, "4 envelopes, which is more than the 3 players"),
        ({"mystery": "2x10", "bounties": 5}, "--bounties cannot go with --mystery"),
        ({"mystery": "10%,5%"}, "only one is in percent"),
        ({"mystery": "0,0"}, "hold nothing"),
        ({"payouts": "typical"}, "--entrants"),
        ({"payouts": "typical", "entrants": 2}, "3 players are left.*2 entrants"),
        ({"payouts": "typical", "entrants": 9, "bounties": "$5"}, "in buy-ins.*--buy-in"),
        ({"bounties": 5, "field_bounty": 5}, "other tables"),
        ({"bounties": 5, "bounty_cash": 50}, "50%"),
    ],
)
def test_bad_input_names_its_cause(options, message):
    with pytest.raises(InputError, match=message):
        read_payoffs(TypedTournament(**{"payouts": "50,30,20"} | options), TABLE)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (TypedTournament("50,30", left=9, average=25_000), "chips and the other big blinds"),
        (TypedTournament("50,30", field="9000,12000"), "chips and the other big blinds"),
        (TypedTournament("50,30", left=3, average=40), "Leave out --average"),
        (TypedTournament("50%,30%,20%", bounties=5), "percentages.*as in 5%"),
        (TypedTournament("50,30,20", bounties="$5"), "add up to 100"),
        (TypedTournament("5x20"), "--left 3.*--left and --average"),
        (TypedTournament("530x9"), r"530x\$9' or 9x530"),
        (TypedTournament("530x9", left=12, average=20), r"530x\$9' or 9x530"),
        (TypedTournament("500,300", bounties="€12,50"), "'€12, 50' or '€12.5'"),
    ],
)
def test_doubtful_input_is_refused_with_both_readings(typed, message):
    with pytest.raises(InputError, match=message):
        read_payoffs(typed, TABLE)


def test_each_reading_can_be_written():
    def read(*options, **more):
        return read_payoffs(TypedTournament(*options, **more), TABLE)

    assert read("530x$9", left=12, average=20).places_paid == 530
    assert read("20x11", left=24, average=20).places_paid == 20
    assert read("50%,30%,20%", bounties="5%") == read("$50,$30,$20", bounties="$5")
    assert read("50,30", left=9, average="2500bb").field.average == 2500
    assert icm_equities([500], "50,30", left=9, average=25_000).chip_shares[0] == 500 / 225_000


def test_a_model_with_no_stored_form_is_not_stored_as_chips():
    with pytest.raises(TypeError, match="KnockoutBonus"):
        msgspec.to_builtins(StoredPayoffs.of(KnockoutBonus(KnockoutBonus(Chips(), (1,)), (1,))))


def test_a_last_table_in_the_money_needs_no_warning():
    model = read_payoffs(TypedTournament("50,30,20,4-9:5", left=3), TABLE)
    assert (
        model.description == "Payouts 50, 30, 20: 9 places paid, 130 in all, 100 still to be won."
    )


def test_the_field_is_in_the_unit_of_the_stacks():
    in_blinds = read_payoffs(TypedTournament("50,30", left=9, average=25), TABLE)
    assert read_payoffs(TypedTournament("50,30", left="9", average="5k"), TABLE, 200) == in_blinds
    in_blinds = read_payoffs(TypedTournament("50,30", field=[5, 40]), TABLE)
    assert read_payoffs(TypedTournament("50,30", field="1,000; 40bb"), TABLE, 200) == in_blinds


def test_a_field_from_a_file(tmp_path):
    (tmp_path / "field.txt").write_text("1,000\n8,000\n\n600\n")
    model = read_payoffs(TypedTournament("50,30", field="@field.txt"), TABLE, 200, tmp_path)
    assert model.field.stacks == (5, 40, 3)


@pytest.mark.parametrize(
    "typed",
    [
        TypedTournament(),
        TypedTournament("65,35"),
        TypedTournament(bounties="1bb,2bb,3bb"),
        TypedTournament(bounties=5, buy_in=10, starting_stack=40),
        TypedTournament("650,350", mystery="100,50"),
        TypedTournament("typical", entrants=9, buy_in=5),
        TypedTournament("100,2-9:7.1", field="5,6.5", bounties="1,2,3", bounty_cash="100%"),
        TypedTournament("100,2-1500:3", left=10_000, average=21.3, bounties=4, field_bounty=6),
    ],
)
def test_a_stored_model_is_small_and_reads_back(typed):
    model = read_payoffs(typed, TABLE)
    stored = json.dumps(msgspec.to_builtins(StoredPayoffs.of(model)))
    assert len(stored) < 200
    assert msgspec.convert(json.loads(stored), StoredPayoffs).model() == model


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"left": 2},
        {"prizes": [[2, 1]], "left": 2, "future": 2},
        {"prizes": [[10**12, 1]], "left": 2},
        {"prizes": [[2, 1]], "left": 3},
        {"prizes": [[3, 1]], "left": 3, "field": [1, 2, 3]},
        {"prizes": [[3, 1]], "left": 3, "bounties": [1], "field_bounty": 0, "bounty_cash": 1},
    ],
)
def test_a_damaged_model_is_refused(data):
    with pytest.raises((ValueError, msgspec.ValidationError)):
        msgspec.convert(data, StoredPayoffs).model()


def test_the_command_echoes_what_it_read(cli, tmp_path):
    (tmp_path / "lobby.txt").write_text("Place\tPrize\n1st\t$1,000.00\n2nd - 12th\t$56\n")
    command = "icm --stacks 40k,9k --payouts @lobby.txt --left 20 --average 25k --bounties 10"
    asked = command.split()
    assert "12 places paid, 1,616 in all. 20 players left, average stack 25,000." in cli(*asked).out
    answer = cli(*asked, "--json").json
    assert (answer["places_paid"], answer["prize_pool"], answer["bounty_pool"]) == (12, 1616, 200)
    assert answer["bounty_equities"] == pytest.approx([16, 3.6])


def test_one_stack_needs_a_field():
    with pytest.raises(InputError, match="got 1"):
        icm_equities([10], "1", left=1)


def test_icm_does_not_load_the_compiler():
    code = (
        "import sys, pushfold; pushfold.icm_equities('5,6', '3x9', left=9, average=6); "
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
