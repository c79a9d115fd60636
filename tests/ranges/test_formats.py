import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushfold import InputError, read_range
from pushfold.cards import COMBO_HAND
from pushfold.pricing import ranking
from pushfold.ranges.formats import FORMATS, format_range, readable_text
from pushfold.ranges.range import Range

MIXED = "QQ+,77:0.7549,66:0.00000926907,AKs,AhQh:0.25"
EVERY_HAND = "22+," + ",".join(f"{r}2s+,{r}2o+" for r in "AKQJT987654") + ",32s,32o"


@pytest.mark.parametrize(
    ("text", "name", "written"),
    [
        (MIXED, "plain", "QQ+,77,AKs"),
        (MIXED, "pio", "QQ+,77:0.755,AKs,AhQh:0.25"),
        (MIXED, "flopzilla", "QQ+,AKs,[75]77[/75],[25]AhQh[/25]"),
        (MIXED, "equilab", "100:QQ+,AKs,75:77,25:AhQh"),
        ("AA,44:0.83", "equilab", "100:AA,83:44"),
        *[("QQ+,AKs", name, "QQ+,AKs") for name in FORMATS],
        *[("random", name, EVERY_HAND) for name in FORMATS],
        *[("none", name, "none") for name in FORMATS],
    ],
)
def test_dialects(text, name, written):
    assert format_range(text, name) == written


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "error"), [("pio", 5e-4), ("flopzilla", 5e-3), ("equilab", 5e-3)])
@given(st.integers(0, 2**32), st.integers(0, 20))
def test_weights_read_back_to_their_rounding(name, error, seed, odd_combos):
    random = np.random.default_rng(seed)
    weights = random.choice([0.0, 1.0, *random.random(4)], 169)[COMBO_HAND]
    weights[random.integers(1326, size=odd_combos)] = random.random(odd_combos)
    back = ranking.read_range(format_range(Range(weights), name)).weights
    assert back == pytest.approx(weights, abs=error * 1.001)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", ["55:{}", "55:{0},33:{0}", "55:{},22:0.22", "55-33:{}"])
def test_every_percent_of_a_pair_reads_back_though_it_looks_like_a_hand(shape):
    for percent in range(1, 100):
        hands = read_range(shape.format(percent / 100))
        assert read_range(read_range(hands, format="equilab").formatted).hands == hands.hands


def test_plain_keeps_the_hands_that_are_half_in():
    assert read_range("AA:0.5,KK:0.49,AhKh", format="Plain").formatted == "AA"


def test_unknown_format():
    with pytest.raises(InputError, match="Did you mean 'flopzilla'"):
        read_range("AA", format="flopzila")


def test_people_read_hundredths_unless_nothing_would_be_left():
    assert readable_text(MIXED) == "QQ+,77:0.75,AKs,AhQh:0.25"
    assert readable_text("AA:0.001") == "AA:0.001"


def test_command(cli):
    assert cli("range", MIXED, "--format", "equilab").out == "100:QQ+,AKs,75:77,25:AhQh\n"
    assert cli("range", MIXED).out.endswith("\nQQ+,77:0.75,AKs,AhQh:0.25\n")
    result = cli("range", "AA:0.12345", "--format", "pio", "--json").json
    assert (result["text"], result["formatted"]) == ("AA:0.12345", "AA:0.123")
