import pytest

from pushfold import InputError
from pushfold.spot.reading import check_set_stacks, read_blinds, read_stacks

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("stacks", "chips", "ways"),
    [
        ("3000,4000", 1, "--big-blind.*4000bb"),
        ([1500], 1, "--big-blind.*1500bb"),
        ("1500,150", 1, "--big-blind.*1500bb"),
        ("1500,20,3000", 1, "--big-blind.*3000bb"),
        ("10,12", 200, "12bb.*0.06bb"),
    ],
)
def test_stacks_in_the_other_unit_are_refused(stacks, chips, ways):
    with pytest.raises(InputError, match=ways):
        read_stacks(stacks, chips)


@pytest.mark.parametrize(
    ("stacks", "chips", "read"),
    [
        ("100,150", 1, (100, 150)),
        ("10,5000", 1, (10, 5000)),
        ("3000bb,4000bb", 1, (3000, 4000)),
        ("3,000 4k", 200, (15, 20)),
        ("100,4000", 200, (0.5, 20)),
        ("10bb,12bb", 200, (10, 12)),
    ],
)
def test_stacks_that_make_sense_do_not(stacks, chips, read):
    assert read_stacks(stacks, chips) == read


@pytest.mark.parametrize(
    ("posts", "chips", "mend"),
    [
        ((None, None, 1), 200, "write 1bb"),
        ((None, 0.125, None), 200, "write 0.125bb"),
        ((0.5, None, None), 200, "write 0.5bb"),
        ((None, 25, None), 1, "--big-blind"),
        ((None, 12.5, None), 1, "write 12.5%"),
        ((None, 12.5, None), 200, "write 12.5%"),
        ((None, 10, None), 1000, "write 10%"),
        ((None, 200, None), 200, "--bb-ante"),
        ((None, None, 200), 1, "--big-blind"),
    ],
)
def test_posts_in_the_other_unit_are_refused(posts, chips, mend):
    with pytest.raises(InputError, match=mend):
        read_blinds(*posts, chips)


def test_posts_that_make_sense_do_not():
    assert read_blinds(100, 25, "1bb", 200) == read_blinds(None, "12.5%", 1, 1)
    assert read_blinds(5, 1, 0, 10) == read_blinds("$0.25", "$0.05", None, 0.5)
    assert read_blinds(None, "12.5bb", "0.005bb", 200).bb_ante == 0.005


def test_a_sets_depths():
    check_set_stacks([2, 10, 20], 200)
    check_set_stacks([2, 10, 20], 2)
    check_set_stacks([1, 300], 1)
    check_set_stacks(["1400bb", "180bb"], 200, one_table=True)
    with pytest.raises(InputError, match=r'write 7,.*"1400bb"'):
        check_set_stacks([1400, 180], 200, one_table=True)
    with pytest.raises(InputError, match="write 8,"):
        check_set_stacks([40, 100, 160], 20)
    with pytest.raises(InputError, match="chips or big blinds"):
        check_set_stacks([1000, 2000], 1)
