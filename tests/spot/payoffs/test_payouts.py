"""Payouts as people have them."""

import json
from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushfold import InputError, icm_equities
from pushfold.spot.payoffs.payouts import read_payouts

pytestmark = pytest.mark.filterwarnings("error")

PRIZES = (1000, 600.5, 250, 250, 250)
STRUCTURE = {"name": "Sunday", "chips": 1500000, "prizes": {"1": 100.0, "2": 50, "4": 20, "6": 20}}


def read_prizes(*typed):
    return read_payouts(*typed).prizes


@pytest.fixture
def from_file(tmp_path):
    def read(text, name="payouts.txt", encoding="utf-8", pick=""):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_prizes(f"@{name}{pick}", tmp_path)

    return read


@pytest.mark.parametrize(
    ("typed", "prizes"),
    [
        ("1000,600.5,3-5:250", PRIZES),
        ("1000,600.5,3x250", PRIZES),
        ("$1,000; $600.50; 3 x $250", PRIZES),
        ("1: 1k, 2: 600.5, 3 - 5: 250", PRIZES),
        ("1st:1000,2nd:600.5,3rd-5th:250", PRIZES),
        ([1000, "600.5", "3-5:250"], PRIZES),
        ("1st $1,000\n2nd $600.50\n3rd - 5th $250", PRIZES),
        ("1st $1,000, 2nd $600.50, 3rd - 5th $250", PRIZES),
        ("1\n0.5", (1, 0.5)),
        ("1,\n1", (1, 1)),
        ("9x530", (530,) * 9),
        ("2x530,120", (530, 530, 120)),
        ("50%,30%,20%", (50, 30, 20)),
        ("40%,2-4:20%", (40, 20, 20, 20)),
        ("50,30,20,0,0", (50, 30, 20)),
        ("50\n30\n20", (50, 30, 20)),
    ],
)
def test_lists(typed, prizes):
    assert read_prizes(typed) == prizes


@pytest.mark.parametrize(
    "text",
    [
        "1st $1,000.00\n2nd $600.50\n3rd - 5th $250\n",
        "Sunday Storm #12, $11 buy-in\n\nPlace\tPrize\n1\t$1,000\n2\t$600.50\n3-5\t$250\n",
        "2024 Main Event $109\n1,000 entries\n1st place: $1,000\n2nd place: $600.50\n3 to 5: $250",
        "Prize pool: $2,350.50\n1. $1,000\n2. $600.50\n3\u20135 $250 each\nTotal $2,350.50\n",
        "1 - $1,000\n2 - $600.50\n3 - 5 - $250",
        "1 - 1000\n2 - 600.5\n3 - 5 250",
        "#1 1,000 USD\n#2 600.50 USD\n#3~5 250 USD",
        "1st $1,000 (42.5%)\n2nd $600.50 (25.5%)\n3rd-5th $250 (10.6%)",
        "1\tace99\t$1,000\n2\t777\t$600.50\n3-5\t\t$250",
        "1st\n$1,000\n2nd\n$600.50\n3rd - 5th\n$250",
        "1\n1000\n2\n600.5\n3-5\n250",
        "1.\t1.000,00 €\n2.\t600,50 €\n3.-5.\t250,00 €",
        "1 1\u00a0000 €\n2 600,50 €\n3-5 250 €",
        'place,prize\n1,"1,000"\n2,600.5\n3-5,250\n,\n',
        "1,1000\n2,600.5\n3,250\n4,250\n5,250",
        "1,$1,000.00\n2,$600.50\n3-5,$250.00",
        "Prize,Place\n1000,1\n600.5,2\n250,3-5",
        "from,to,prize\n1,1,1000\n2,,600.5\n3,5,250",
        "Place,Players,Prize,Share\n1,1,1000,42.5\n2,1,600.5,25.5\n3-5,3,250,10.6",
        "Place,Prize (%),Prize ($)\n1,42.5,1000\n2,25.5,600.5\n3-5,10.6,250",
        "sep=;\nPlatz;Preis\n1;1.000\n2;600,5\n3-5;250",
        "| Place | Prize |\n|---|---|\n| 1 | 1000 |\n| 2 | 600.5 |\n| 3-5 | 250 |",
        "3-5 250\n2 600.5\n1 1000",
        "Prizes\n1,000\n600.50\n250\n250\n250",
        "1000,600.5,3-5:250\n",
        "1000, 600.5,\n250, 250, 250\n",
    ],
)
def test_tables(from_file, text):
    assert from_file(text) == PRIZES


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("Prize pool\n$2,000\n$1,000\n$600\n$400\n", (1000, 600, 400)),
        ("$1,000\n$600\n$400\nTotal\n$2,000", (1000, 600, 400)),
        ("Prize pool\n$9,000\n1st $1,000\n2nd $600", (1000, 600)),
        ("50\n30\n20\n", (50, 30, 20)),
        ("Place,Total prize,Each\n1,1000,1000\n2-3,800,400\n", (1000, 400, 400)),
        ("Place\tPrize\tBounty prize\tTotal\n1\t90\t30\t120\n2\t60\t10\t70", (90, 60)),
        ("1st $2.5 million\n2nd $1.4 million\n3rd $1 million", (2_500_000, 1_400_000, 10**6)),
        ("1. 1,2 Mio €\n2. 800 thousand", (1_200_000, 800_000)),
        ("Prize\n100,50\n60,25\n40,10\n", (100.5, 60.25, 40.1)),
        ("1er 1 250,50 €\n2e 800 €\n3e à 4ème 400 €\n", (1250.5, 800, 400, 400)),
        ("1\t1.000 €\n2\t600 €\n", (1000, 600)),  # the other reading rises
        ("1 500 €\n1 200 €\n900 €", (1500, 1200, 900)),
        ("1,500\n2,300\n3,100", (500, 300, 100)),
        ("1st $215 Sunday Million Ticket\n2nd $40", (215, 40)),
        (
            "Tournament #5511\nBuy-In: $4.60/$0.40 USD\n3 players\nTotal Prize Pool: $13.80 USD\n"
            "  1: ace (Norway), $9.80 (71%)\n  2: Hero (Chile), $4.00 (29%)\n  3: Al8 (Malta), \n"
            "You finished in 2nd place.",
            (9.8, 4),
        ),
    ],
)
def test_only_each_players_prize_is_read(from_file, text, prizes):
    assert from_file(text) == prizes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows(from_file, encoding):
    text = "Place\tPrize\r\n1st\t€1,000\r\n2nd\t€600.50\r\n3rd \u2013 5th\t€250\r\n"
    assert from_file(text, encoding=encoding) == PRIZES


def test_places_past_a_thousand(from_file):
    prizes = from_file("1st $500\n2nd - 1,000th $20\n1,001st - 2,000th $10\n2,001st $5")
    assert prizes == (500, *[20] * 999, *[10] * 1000, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Place Prize\n1st $100\n2nd $50\n4th $20", "line 4, '4th .20': There is a gap.* place 3"),
        ("2nd $50\n3rd $20", "line 1.*gap.* place 1"),
        ("1st $100\n2nd-4th $50\n\n4th-6th $20", "line 4.*overlap"),
        ("1st $100\n2nd $50\n3rd $60", "line 3.*rise"),
        ("100\nn/a\n60", "line 2.*no prize"),
        ("100\n50\n60", "line 3.*rise"),
        ("1st $100\n2nd Ticket\n3rd $20", "line 2.*no prize"),
        ("1st $100\n2nd $50\nthird $20", "line 3.*not a place"),
        ("1st $100 + $55 ticket\n2nd $50", "line 1.*could be"),
        ("1st $100\n2nd 30%", "line 2.*mix"),
        ("1st $100\n2nd -$50", "line 2.*negative"),
        ("1st 1.500\n2nd 1.250", "'1,500; 1,250' or '1.5; 1.25'"),
        ("1st 2x $109 Ticket\n2nd $109 Ticket\n3rd $40", "line 1.*'.109' or more"),
        ("1st $109 x2\n2nd $109", "line 1.*or more"),
        ("1st 2 tickets $109\n2nd $109", "line 1.*'2' or '.109'"),
        ("1st $100 + ticket\n2nd $50", "line 1.*or more"),
        ("1st $100\n2nd Step 3 Ticket", "line 2.*or more"),
        ("1st $100\n2nd Ticket", "line 2.*no prize"),
        ("1st 2 lakh\n2nd 1 lakh", "line 1.*'lakh' could change"),
        ("Place,Total\n1,1000\n2-3,800", "line 3.*each player's prize, or all"),
        ("1\t1000\t1000\n2-3\t800\t400", "line 1.*'1000' or '1000'"),
        ("Place;Prize A;Prize B\n1;9;8", "'9' under 'Prize A' or '8' under 'Prize B'"),
        ("Prize pool\n$5,000\n$1,000\n$600", "line 2, 'Prize pool .5,000'"),
        ("Guaranteed:\n$5,000\n$1,000\n$600", "line 2"),
        ("$2,000\nPrizes\n$1,000\n$600", "line 1.*above the heading"),
        ("Winner $1,000\n$600\n$400", "line 1.*not a place"),
        ("3 250\n2 600\n1 900", "'900; 600; 250' or '3,250; 2,600; 1,900'"),
        ("1st $100\n5-2 $50", "line 2.*not a run"),
        ("1st $100\n2-60000 $50", "line 2.*limit"),
        ("place,prize\n1,1,000\n2,600", "line 2.*more cells"),
        ("place,prize\n1,100\n2-Mar,60", "line 3.*spreadsheet"),
        ("Place\tPrize\nWinner\t$100\n2nd\t$50", "line 2.*not a place"),
        ('// Sunday\n{"prizes": {"1": 5}}', "line 1.*not JSON"),
        ("Place Prize\n", "no prize"),
        ("", "no prize"),
        ('{"structures": [', "line 1.*not JSON"),
        ('{"structures": []}', "no payout structure"),
        ('{"prizes": {"2": 5}}', "gap"),
        ('{"prizes": {"1": 5, "2": 6}}', "place 2.*rise"),
        ('{"prizes": {"1": 5, "1": 4}}', "twice"),
        ('{"prizes": {"1": null}}', "not a number"),
        ('{"a":' * 100_000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_by_line(from_file, text, message):
    with pytest.raises(InputError, match=f"payouts.txt.*{message}"):
        from_file(text)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("100,3-5:20", "'3-5:20'.*gap"),
        ("100,50,2-5:20", "'2-5:20'.*overlap"),
        ("100,2x200", "'2x200'.*rise"),
        ("0x5", "no places"),
        ("999999999x5", "limit"),
        ("100,a:5", "like 10-12:560"),
        ("0,0", "no prize"),
        ("10bb", "money"),
        ("@missing.txt", "Cannot read"),
        (b"50", "list"),
    ],
)
def test_a_bad_list_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        read_prizes(typed)


def test_holdem_resources_fills_the_places_left_out(from_file):
    saved = {"name": "/", "folders": [], "structures": [STRUCTURE]}
    assert from_file(json.dumps(saved)) == (100, 50, 50, 20, 20, 20)
    assert from_file(json.dumps({"eqmodel": {"structure": STRUCTURE}}))[2] == 50


def test_one_of_several_structures_is_picked_by_name(from_file):
    folder = {"structures": [{"name": "Spin #2", "prizes": {"1": 9}}]}
    text = json.dumps({"folders": [folder], "structures": [STRUCTURE]})
    with pytest.raises(InputError, match="'Sunday', 'Spin #2'"):
        from_file(text, "all.json")
    assert from_file(text, "all.json", pick="#spin #2") == (9,)
    with pytest.raises(InputError, match="Did you mean 'Sunday'"):
        from_file(text, "all.json", pick="#Sundy")


def test_a_structure_with_bounties(tmp_path):
    path = tmp_path / "ko.json"
    path.write_text(json.dumps(STRUCTURE | {"bountyType": "KO"}))
    with pytest.raises(InputError, match="--bounties 0"):
        icm_equities([1] * 6, f"@{path}")
    assert icm_equities([1] * 6, f"@{path}", bounties=0).bounties == ()
    assert "pays 100% at once" in icm_equities([1] * 6, f"@{path}", bounties=5).description


@pytest.mark.parametrize(
    ("bounty", "named"),
    [
        ({"bountyType": "PKO", "progressiveFactor": 0.75}, "--bounty-cash 75%.* or 25%"),
        ({"bountyType": "Mystery"}, "'MYSTERY'.*--bounty-cash"),
    ],
)
def test_a_kind_of_bounty_that_we_cannot_be_sure_of_is_asked_for(tmp_path, bounty, named):
    (path := tmp_path / "pko.json").write_text(json.dumps(STRUCTURE | bounty))
    with pytest.raises(InputError, match=named):
        icm_equities([1] * 6, path, bounties=5)
    assert "pays 25%" in icm_equities([1] * 6, path, bounties=5, bounty_cash="25%").description


def ordinal(place):
    ends = {1: "st", 2: "nd", 3: "rd"}
    return f"{place:,}{'th' if place % 100 in (11, 12, 13) else ends.get(place % 10, 'th')}"


@st.composite
def ladders(draw):
    """Runs of (first place, last place, prize)."""
    cents = sorted(draw(st.sets(st.integers(1, 10**9), min_size=3, max_size=8)), reverse=True)
    runs, first = [], 1
    for prize in cents:
        last = first + draw(st.sampled_from([0, 0, 2, 8, 700]))
        runs.append((first, last, prize / 100))
        first = last + 1
    return runs


LAYOUTS = st.tuples(
    st.sampled_from([str, ordinal]),
    st.sampled_from(["-", " - ", " to ", "\u2013"]),
    st.sampled_from(["{} {}", "{}\t{}", "{}: {}", "{};{}", '"{}","{}"', "  {}     {}  "]),
    st.sampled_from(["${:,.2f}", "{:.2f}", "{:,.2f}", "{:,.2f} €", "USD {:.2f}"]),
    st.booleans(),
)


def written(runs, layout):
    place, dash, row, money, headed = layout
    lines = [row.format("Place", "Prize")] * headed
    for first, last, prize in runs:
        places = place(first) + (dash + place(last)) * (last > first)
        lines.append(row.format(places, money.format(prize)))
    return "\n".join(lines)


@pytest.fixture(scope="module")
def read_saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("payouts") / "lobby.txt"

    def read(text):
        path.write_text(text, "utf-8")
        return read_prizes(f"@{path}")

    return read


@given(ladders(), LAYOUTS)
def test_any_ladder_reads_back(read_saved, runs, layout):
    expected = [(prize, last - first + 1) for first, last, prize in runs]
    listed = ",".join(f"{first}-{last}:{prize}" for first, last, prize in runs)
    repeated = " ".join(f"{places}x{prize}" for prize, places in expected)
    for prizes in read_saved(written(runs, layout)), read_prizes(listed), read_prizes(repeated):
        assert [(prize, len(list(run))) for prize, run in groupby(prizes)] == expected


@given(ladders(), LAYOUTS, st.data())
def test_a_lost_or_doubled_line_is_noticed(read_saved, runs, layout, data):
    at = data.draw(st.integers(0, len(runs) - 2))
    with pytest.raises(InputError, match=r"line \d.*overlap"):
        read_saved(written([*runs[: at + 1], *runs[at:]], layout))
    with pytest.raises(InputError, match=r"line \d.*gap"):
        read_saved(written([*runs[:at], *runs[at + 1 :]], layout))


@given(st.lists(st.sampled_from([*'0129 ,.;:-x$%"\t\n{#', "st", "Place", "Prize", "000"])))
def test_any_text_gives_falling_prizes_or_an_input_error(read_saved, pieces):
    for read in read_saved, read_prizes:
        with suppress(InputError):
            prizes = read("".join(pieces))
            assert list(prizes) == sorted(prizes, reverse=True)
            assert prizes[-1] > 0


@pytest.mark.parametrize(
    "text",
    [
        "1. Ann Lee (Peru) $12,300*\n2. Bo (Chile) $10,850*\n3. Cy (Malta) $5,400",
        "1. Ann $12,300,deal\n2. Bo $10,850,deal\n3. Cy $5,400,",
        "1,$12,300*\n2,$10,850**\n3,$5,400",
        "1st. Ann- $12,300.00\n2nd. bo_88- $10,850.00\n3rd. Cy- $5,400.00",
        "1st. $12,300 2nd. $10,850 3rd. $5,400",
        "Place,Prize\n1,12300\n2,10850\n3,5400\n,28550",
        "Prize pool $50,000\n1st $12,300\n2nd $10,850\n3rd $5,400",  # not every place was copied
    ],
)
def test_results_as_they_are_reported(from_file, text):
    assert from_file(text) == (12_300, 10_850, 5400)


@pytest.mark.parametrize("mark", ["?", "!", "~", "/", "(1)", "x", "#", "-"])
@pytest.mark.parametrize("row", ["{}. Ann ${},300{}", "{},${},300{}", "{} {},300{}"])
def test_an_amount_with_something_stuck_to_it_is_never_cut_at_its_comma(from_file, row, mark):
    text = "\n".join(row.format(place, 20 - place, mark) for place in (1, 2, 3))
    with pytest.raises(InputError):
        from_file(text)


@pytest.mark.parametrize(
    "text", ["1st $500\n2nd $300\n3rd $20\nTotal $1,000", "Prize pool $900\n1st $800\n2nd $300"]
)
def test_a_tables_own_total_is_checked(from_file, text):
    with pytest.raises(InputError, match="The rows add up to"):
        from_file(text)


@pytest.mark.parametrize("gap", [";", "\t", ", "])
def test_a_prize_that_a_spreadsheet_has_cut_at_its_comma_is_refused(from_file, gap):
    with pytest.raises(InputError, match=r"could be '\$12' or '\$12,300'"):
        from_file("1. Ann $12,300\n2. Bo $10,850\n3. Cy $5,400".replace(",", gap))
