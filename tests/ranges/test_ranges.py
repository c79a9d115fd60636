import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pushfold import InputError, read_range
from pushfold.cards import COMBO_HAND
from pushfold.pricing import ranking
from pushfold.ranges.parts import read_hand
from pushfold.ranges.range import Range


def read_weights(text):
    return ranking.read_range(text).weights


# The counts are by hand: 6 combos to a pair, 4 to a suited hand and 12 to an offsuit one.
READ = {
    "66+,AT+,A8s+": 126,
    "66+, AT+ and A8s+": 126,
    "TT+ or AK.": 46,
    "{ TT+, AQs+, AQo+ }": 62,
    "[AA,KK]": 12,
    '"AA","KK:0.5"\n"QQ,JJ",""': 21,
    "66-22, AQs-A9s": 46,
    "22\u201366;A9s\u2013AQs;": 46,
    "22 - 44 | 77 to 99": 36,
    "T9s-54s": 24,
    "J9o-75o": 60,
    "AJo+": 36,
    "97s+": 8,
    "AKs+": 4,
    "22+ Ax K2s+ K4o+": 422,
    "Kx+": 368,
    "AXs": 48,
    "Axcc": 12,
    "AQcc,87cc,67s": 6,
    "AKss,AQhd": 2,
    "aks, qq+, kQO": 34,
    "A10s+,1010,109s": 26,
    "A\u2660K\u2660 AhKd": 2,
    "A\u2665\ufe0fK\u2665\ufe0f": 1,
    "AA\r\nKK\tQQ\u00a0JJ,": 24,
    "\ufeffAA,\u200bKK": 12,
    "random": 1326,
    "Any two": 1326,
    "100%": 1326,
    "100.0%, Any two": 1326,
    "none": 0,
    "0%": 0,
    "10%": 132,
    "10 %": 132,
    "top 12,5%": 166,
    "12,5%": 166,
    "5%-10%": 64,
    "5-10%": 64,
    "top 10%, 22": 138,
    "22, 10%": 138,
    "AA,KK:0.5,AK:0.25": 13,
    "22:0.5,33:1": 9,
    "AA:0,5": 3,
    "AA:5e-1": 3,
    "2d2c: 1,AhKs: 0.5": 1.5,
    "AA,[50.0]JTs,KJo[/50.0],[25]AhKh[/25]": 14.25,
    "AA@50,KK:50%": 6,
    "100:QQ+,50:AQs,KQs": 22,
    "75:22+": 58.5,
    "50:22": 3,
    "100:AA,83:44": 10.98,
    "83:44,73:33": 9.36,
    "77:55,50:KK": 7.62,
    "100:AA,83:44,33,1:22": 16.02,
    "Tc9d: 1.005": 1,
    "AA:100.4%,[100.1]KK[/100.1]": 12,
    "AA\n1.0;31573.0\nA2o\n0.806;379.0\n22\n0.0;-2282.0\n55\n5.0E-1;NaN\n": 18.672,
    "AA\n0.5\n\nKK\n1.0": 9,
    # HoldemResources labels this 91.86%, which is 1,218 combos.
    "22+ Tx+ 92s+ 94o+ 82s+ 84o+ 72s+ 74o+ 62s+ 63o+ 5x+ 42s+ 43o 32s": 1218,
    "Kx+ Q2s+ Tx+": 368 + 40 + 144 + 128,
    "Kx+ Qx+": 528,
    "Q2s+ Kx+ Tx+": 800,
    "Ax Kx+": 368,
    "22+,AA:0.5": 75,
    "random,AA:0": 1320,
    "5.9%, 22+": 78,
}
REFUSED = {
    "30%, 22+": "30%",
    "22,5%": "22,5%",
    "AA,33,5%": "33,5%",
    "AA:50": "AA:0.5 or AA:50%",
    "AA:0,55": "AA:0,55",
    "AA@0.5": "AA@0.5",
    "AA 50%": "AA:50%",
    "AA(50%)": "AA(50%)",
    "75:22": "22:75%",
    "77:55,AKs": "77:55",
    "AA,77:55": "77:55",
    "AA:1.05": "AA:1.05",
    "AA\n1.0;31573.0\n0.5;20.0": "0.5",
    "25": "25%",
    "15": "write 15%",
    "AKs,A1s": "A1s",
    "AsAs": "AsAs",
    "AAs": "AAs",
    "AK\u2660": "AK\u2660",
    "AKs-QTo": "AKs-QTo",
    "AA-AK": "AA-AK",
    "AA -KK": "AA -KK",
    "66-": "66-",
    "QQ+,AKsx": "AKsx",
    "120%": "120%",
    "AA:-1": "AA:-1",
    "AA:nan": "AA:nan",
    "[50]AA": "[/50]",
    "[50]AA[/25]": "[/25]",
    "[50]AA:0.5[/50]": "AA:0.5",
    "[150]AA[/150]": "[150]",
    "2x": "2x",
    "": "empty",
    " , ": "empty",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("text", "combos"), list(READ.items()))
def test_reads(text, combos):
    assert read_range(text).combos == pytest.approx(combos)


@pytest.mark.parametrize(("text", "named"), list(REFUSED.items()))
def test_refuses_and_names_the_part(text, named):
    with pytest.raises(InputError) as refusal:
        read_range(text)
    assert named in str(refusal.value)


def test_weights_land_on_the_right_hands():
    assert read_range("AQcc,67s,KK:0.5,KJo").hands == {"AQs": 0.25, "KK": 0.5, "KJo": 1, "76s": 1}
    assert read_range("KdAh").text == "AhKd"


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("54s+", "54s alone, or 54s-AKs"),
        ("22+,A2s+,T9s+", "T9s alone, or T9s-AKs"),
        ("AKs:0.5,KQs+", "KQs alone"),
        ("top 0.1%", "write 10%.*'none'"),
        ("5%-5.01%", "too thin"),
        ("A2s+ A3o+ Kx+", "Kx-Ax .* or Kx to"),
        ("75", "75%.*75s,75o"),
    ],
)
def test_a_range_with_two_readings_is_refused_with_both(text, ways):
    with pytest.raises(InputError, match=ways):
        read_range(text)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("A2s+,K9s+,Q9s+,J9s+,T9s+", "A2s+,K9s+,Q9s+,J9s+,T9s"),
        ("KQo+,AK", "KQo,AK"),
        ("QJs+,KQs+,AKs+", "QJs-AKs"),
    ],
)
def test_a_run_is_taken_where_both_readings_agree(text, same):
    assert read_range(text) == read_range(same)


def test_one_hand_may_be_a_list_of_cards_but_not_bytes():
    assert read_hand(["Kd", "Ah"]).tolist() == np.flatnonzero(read_weights("AhKd")).tolist()
    with pytest.raises(InputError, match="hand"):
        read_hand(b"AA")


def test_canonical_text():
    assert (
        read_range("AKs T9s 55 44 AA KK A5s-A3s KQo:.5").text == "KK+,55-44,AKs,A5s-A3s,KQo:0.5,T9s"
    )


def test_rankings_are_named_and_differ():
    # 3% is 40 combos. Published orders begin AA KK AKs QQ AKo JJ, and by equity with seven pairs.
    default, by_equity = read_range("3%"), read_range("3%", ranking="equity")
    assert (default.ranking, default.text) == ("Sklansky-Chubukov", "JJ+,AKs,AKo")
    assert (by_equity.ranking, by_equity.text) == ("equity", "88+")
    assert read_range("AA").ranking is None


@given(st.integers(0, 2**32), st.lists(st.floats(0, 1), min_size=1, max_size=3), st.integers(0, 20))
def test_canonical_text_reads_back_the_same(seed, levels, odd_combos):
    random = np.random.default_rng(seed)
    weights = random.choice([0.0, 1.0, *levels], 169)[COMBO_HAND]
    weights[random.integers(1326, size=odd_combos)] = random.choice(levels, odd_combos)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert (read_weights(Range(weights).text) == weights).all()


PIECES = [
    *"AKT952xsoch+-:@%,. [/]{}\n\u2660",
    "10",
    "0.5",
    "top",
    "and",
    "any",
    "none",
    "1e9",
    "100",
]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_a_range_or_our_error(text):
    try:
        weights = read_weights(text)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert ((weights >= 0) & (weights <= 1)).all()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files(tmp_path, encoding, line_end):
    (tmp_path / "r.txt").write_bytes(f"22\u201366{line_end}AKs,\u00a0AA{line_end}".encode(encoding))
    assert read_range(f"@{tmp_path / 'r.txt'}").text == "AA,66-22,AKs"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (None, "Cannot read"),
        (b"AA," * 400_000, "1 MB"),
        (b"\x89PNG\0\0\0\0\r", "not plain text"),
        (b"AA,K", "r.txt"),
    ],
    ids=["missing", "huge", "binary", "wrong"],
)
def test_bad_files(tmp_path, content, named):
    if content:
        (tmp_path / "r.txt").write_bytes(content)
    with pytest.raises(InputError, match=named):
        read_range(f"@{tmp_path / 'r.txt'}")
