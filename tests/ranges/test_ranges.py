import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from range_texts import PIECES, READ, REFUSED

from pushfold import InputError, read_range
from pushfold.cards import COMBO_HAND
from pushfold.pricing import ranking
from pushfold.ranges.parts import read_hand
from pushfold.ranges.range import Range


def read_weights(text):
    return ranking.read_range(text).weights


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
