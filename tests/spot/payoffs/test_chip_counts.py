"""The other tables' stacks, as lobbies list them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushfold import InputError
from pushfold.spot.payoffs.reading import read_tournament
from pushfold.spot.payoffs.typed import TypedTournament

CHIPS = (12_500, 8200, 6100, 3000)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("field") / "field.txt"

    def read(text, big_blind=400):
        """In chips, beside a table of 10 and 20 big blinds."""
        path.write_text(text, "utf-8")
        field = read_tournament(TypedTournament("5,3", field=path), (10, 20), big_blind).field
        return tuple(round(stack * big_blind, 6) for stack in field.stacks)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "12500\n8200\n6100\n3000\n",
        "12500, 8200, 6100, 3000",
        "12,500\n8,200\n6,100\n3,000",
        "12.500\n8.200\n6.100\n3.000",
        "12 500\n8\u00a0200\n6 100\n3 000",
        '"12,500"\n"8,200"\n"6,100"\n"3,000"\n',
        "Chips\n12500\n8200\n6100\n3000",
        "12.5k\n8.2k\n6.1k\n3k",
        "12,500\t31.3\n8,200\t20.5\n6,100\t15.3\n3,000\t7.5\n",
        "12,500 31.3\n8,200 20.5\n6,100 15.3\n3,000 7.5\n",
        "1\t12500\n2\t8200\n3\t6100\n4\t3000",
        "3 12500\n7 8200\n8 6100\n21 3000",
        "1. ace99 12,500 (31.3 BB)\n2. Al 8,200 (20.5 BB)\n3. Zoé 6,100 (15 BB)\n4. x 3,000 (8 BB)",
        "Bob,12500\nAl,8200\nPlayer 7,6100\nKit,3000",
        "Bob 12500\nAverage Joe 8200\nLou 6100\nKit 3000",
        "1\nBob\n12,500\n2\nAl\n8,200\n3\nLou\n6,100\n4\nKit\n3,000",
        "Rank;Player;Table;Stack;Bounty\n1;777;4;12.500,00;25\n2;Al;4;8.200;9\n"
        "3;b;1;6.100;9\n4;c;2;3.000;9",
        "Sunday 500\nPlayers left: 6\nName,Chips,BB\na,12500,31\nb,8200,21\nc,6100,15\n"
        "d,3000,8\nTotal,29800,",
        "Level 12\nBlinds 200/400\n12500\n8200\n6100\n3000\nAverage: 7,450",
        "Bob\n12,500\nAl\n8,200\nLou\n6,100\nKit\n3,000",
        "Player,Chips\na,12500\nb,8200\nc,6100\nd,3000\n,29800",
        "Player,Chips\n1st Timer,12500\n2nd Wind,8200\nc,6100\nd,3000",
        "Player,Chips\na,12500\nb,8200\ne,0\nc,6100\nd,3000\nf,out",
        "a 12,500*\nb 8,200†\nc 6,100\nd 3,000",
        "Stack (BB)\n31.25\n20.5\n15.25\n7.5",
    ],
)
def test_one_player_on_each_row(read, text):
    assert read(text) == CHIPS


@pytest.mark.parametrize("gap", ["\t", " ", ",", ";", ". "])
def test_a_rank_is_no_player(read, gap):
    assert read("\n".join(f"{n}{gap}{s}" for n, s in enumerate((30, 22, 15, 12), 1)), 1) == (
        *(30, 22, 15, 12),
    )


def test_of_chips_and_big_blinds_the_tables_own_unit_is_taken(read):
    assert read("12,500\t31.3\n8,200\t20.5", big_blind=1) == (31.3, 20.5)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Name\tChips\nBob\taway\nAl\t8200", "line 2.*no stack"),
        ("12500\n8200\n6100\n26800", "line 4.*the sum of the stacks above"),
        ("a,12500\nb,8200\nc,6100\nTotal,29800", "line 4.*add up to 26,800"),
        ("a,12500\nb,8200\nc,6100\n,29800", "line 4.*add up to 26,800"),
        ("Al 12,500?\nBo 8,200?\nCy 6,100", "line"),
        ("12500\t4000\n8200\t9000", "line 1.*'12500' or '4000'"),
        ("5000 6000 7000\n8000 3000 9000", "line 1.*'6000' or '7000'"),
        ("Chips,Stack\n5000,700\n5000,9000", "'5000' under 'Chips' or '700' under 'Stack'"),
        ("1,500\n2,300", "'500; 300' or '1,500; 2,300'"),
        ("Sunday 500\n12500\n8200", "line 1.*unlike"),
        ("Total chips\n12500\n8200", "line 2.*one of the list"),
        ("1\t12500\nBob\t8200\n3\t6100", "line 2"),
        ("Chips\nn/a\n8200", "line 2.*no stack"),
        ("12500\n#REF!\n8200", "line 2.*no stack"),
        ("30\n22\n15", "chips and the other big blinds"),
        ("Chips\n", "no stack"),
    ],
)
def test_a_doubtful_table_is_refused(read, text, named):
    with pytest.raises(InputError, match=f"field.txt.*{named}"):
        read(text)


@given(
    st.lists(st.integers(1000, 99_999), min_size=3, max_size=12),
    st.sampled_from(["\t", ";", " | ", "  "]),
    st.sampled_from(["{}", "{:,}", "{:_}"]),
    st.sets(st.sampled_from(["Rank", "Player", "BB"])),
    st.booleans(),
)
def test_any_leaderboard_reads_back(read, stacks, gap, form, more, headed):
    stacks = sorted(stacks, reverse=True)
    names = [name for name in ("Rank", "Player", "Chips", "BB") if name in {"Chips", *more}]
    rows = [
        {"Rank": n, "Player": f"p_{n}", "Chips": form.format(s).replace("_", "."), "BB": s // 400}
        for n, s in enumerate(stacks, 1)
    ]
    lines = [names] * headed + [[str(row[name]) for name in names] for row in rows]
    assert read("\n".join(map(gap.join, lines))) == tuple(stacks)


@given(st.lists(st.sampled_from([*'0129 ,.;:-$%"\t\n', "bb", "Rank", "Chips", "Total", "000"])))
def test_any_text_gives_stacks_or_an_input_error(read, pieces):
    with suppress(InputError):
        assert min(read("".join(pieces))) > 0
