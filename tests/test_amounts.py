"""Amounts and lists as people type them. Each expected value is what a reader would take."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pushfold.amounts import read_amount, read_count, split_list
from pushfold.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")


def read(values):
    return [read_amount(item, "stack") for item in split_list(values, "stacks")]


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *[("$12,450.30", 12450.3), ("€5", 5), ("5 €", 5), ("£ 1,000", 1000), ("US$7", 7)],
        *[("120k", 120_000), ("1.1K", 1100), ("1.2M", 1_200_000), ("$1.250M", 1_250_000)],
        *[("1,245,000", 1_245_000), ("1.245.000", 1_245_000), ("12\u202f500", 12_500)],
        *[("1'500", 1500), ("1.234,56", 1234.56), ("12,50 €", 12.5), ("1 234,50", 1234.5)],
        *[("10 BB", 10), ("1e3", 1000), (".5", 0.5), ("5.", 5), ("+2", 2), ("1.125", 1.125)],
    ],
)
def test_an_amount(text, amount):
    assert read_amount(text, "stack") == amount


@pytest.mark.parametrize(
    "value",
    [
        *["", "$", "k", "12,5", "10,20", "0,125", "1,2345", "1,234,56", "1.2.3", "$5bb", "$5€"],
        *["-$5", "1e3k", "5kk", "nan", "inf", "1e999", "\u0665", "12 5", "5%"],
        *[None, True, b"10", [10], float("nan"), pytest.param(10**5000, id="huge")],
    ],
)
def test_what_is_no_amount(value):
    with pytest.raises(InputError):
        read_amount(value, "stack")


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("125,500", [125, 500]),
        ("125,500,110,250", [125, 500, 110, 250]),
        ("125,500 110,250", [125_500, 110_250]),
        ("125,500; 110,250", [125_500, 110_250]),
        ("125,500\n110,250\n", [125_500, 110_250]),
        ("125,500, 110,250, 150,750", [125_500, 110_250, 150_750]),
        ("1,500, 900", [1500, 900]),
        ("1,245,000 5,000", [1_245_000, 5000]),
        ("12 500, 8 200", [12_500, 8200]),
        ("12\u00a0500; 900", [12_500, 900]),
        ("$1,500,$2,500.50", [1500, 2500.5]),
        ("$ 50 $ 30", [50, 30]),
        ("$50,30,20", [50, 30, 20]),
        ("1.234,50 €; 800,25 €", [1234.5, 800.25]),
        ("1 234,50 €\n800 €", [1234.5, 800]),
        ("1.250.000; 2.500; 900", [1_250_000, 2500, 900]),
        ("120k,80 k,1.2M", [120_000, 80_000, 1_200_000]),
        ("10 bb,100,200", [10, 100, 200]),
        ("100 200 300", [100, 200, 300]),
        ("5, 100, 7, 200", [5, 100, 7, 200]),
        ("5000,3000, 2000", [5000, 3000, 2000]),
        ("10 , 20,", [10, 20]),
        ("42,18,9,165,24", [42, 18, 9, 165, 24]),
        ("$2.5 million; 800 thousand", [2_500_000, 800_000]),
        ("8.125,100", [8.125, 100]),
        ("12.5,8.125,100", [12.5, 8.125, 100]),
    ],
)
def test_a_list(text, amounts):
    assert read(text) == amounts


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("12,5;8,5", ["12, 5, 8, 5", "12.5, 8.5"]),
        ("12,5 8,5", ["12, 5, 8, 5", "12.5, 8.5"]),
        ("12,5, 8,5", ["12, 5, 8, 5", "12.5, 8.5"]),
        ("1.500,2.500,900", ["1.5, 2.5, 900", "1500, 2500, 900"]),
        ("1,500,2,500", ["1500, 2500", "1, 500, 2, 500"]),
        ("12 500 8 200", ["12500, 8200", "12, 500, 8, 200"]),
        ("$12,450.30", ["$12, 450.3", "$12450.3"]),
        ("€12,50", ["€12, 50", "€12.5"]),
        ("12,50 €", ["12, 50€", "12.5€"]),
        ("50,30, 20", ["50, 30, 20", "50.3, 20"]),
        ("500,300, 200", ["500, 300, 200", "500300, 200"]),
        ("1,500,750", ["1, 500, 750", "1500, 750"]),
        ("12.500 8.200", ["12.5, 8.2", "12500, 8200"]),
        ("12.345,8.765", ["12.3450, 8.7650", "12345, 8765"]),
    ],
)
def test_a_list_with_two_readings_shows_both_in_forms_that_can_be_typed(text, readings):
    with pytest.raises(InputError) as refusal:
        read(text)
    for reading in readings:
        assert f"'{reading}'" in str(refusal.value)
        assert read(reading) == [float(item.strip(" $€")) for item in reading.split(",")]


def test_one_amount_with_two_readings():
    with pytest.raises(InputError, match=r"12\.5 or 12500"):
        read_amount("12.500", "stack")


def test_items_need_not_be_amounts():
    assert split_list("1000,600,3-5:250,9x530", "payouts") == ["1000", "600", "3-5:250", "9x530"]
    assert split_list("2,000; 2-3:1,250", "payouts") == ["2,000", "2-3:1,250"]


@pytest.mark.parametrize("values", [b"10,10", {10, 20}, {"a": 1}, 10, None, "", "1,,2", "5,000"])
def test_what_is_no_list(values):
    with pytest.raises(InputError):
        read(values)


def test_any_sequence_is_a_list():
    assert read(np.array([1.5, 2])) == read((1.5, "2bb")) == read(iter([1.5, 2])) == [1.5, 2]


def test_a_count_may_have_thousands_commas():
    assert read_count("1,245", "count", 1, 2000) == 1245


@settings(derandomize=True, max_examples=200, database=None)
@given(
    st.lists(st.integers(1, 10**8), min_size=2, max_size=9),
    st.sampled_from(["{:,}", "${:,}", "{:,}.00", "{}"]),
    st.sampled_from([", ", "; ", ";", "\n"]),
)
def test_a_printed_list_reads_back(amounts, form, gap):
    text = gap.join(map(form.format, amounts))
    try:
        assert read(text) == amounts
    except InputError as refusal:  # as in `125,500, 900`, which could be three
        assert gap == ", " and text.count(",") == len(amounts)
        assert "could be" in str(refusal)
