import numpy as np
import pytest
import slow

from pushfold import InputError, read_range, showdown_equity
from pushfold.cards import COMBO_CARDS, read_cards
from pushfold.equity.multiway import sample_deals
from pushfold.equity.tally import SHARE


def weights_of(text):
    return read_range(text)._range.weights


def listed(text):
    weights = weights_of(text)
    return [(tuple(COMBO_CARDS[combo]), weights[combo]) for combo in np.flatnonzero(weights)]


# By full enumeration; they agree with OMPEval.
@pytest.mark.parametrize(
    ("ranges", "equity"),
    [
        (("88", "TT"), 0.18376001),
        (("Q5o", "random"), 0.50120083),
        (("Q4o", "random"), 0.49127684),
        (("QQ+", "TT+"), 0.650483),
        (("AA", "22,QQ:0.01"), 0.822101),
    ],
)
def test_known_equities(ranges, equity):
    assert showdown_equity(*ranges).players[0].equity == pytest.approx(equity, abs=5e-7)


def test_known_three_way_wins():
    result = showdown_equity("AA", "KK", "QQ")
    wins = np.array([197_872_740, 52_100_496, 44_784_900]) / (216 * 1_370_754)
    assert result.exact
    assert [player.win for player in result.players] == pytest.approx(wins, abs=1e-12)


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        (("AhKh,QsQd:0.3", "AsKd,JhTh"), "", "2h3hAd"),
        (("AKs,99:0.4,87s", "KK,AQs:0.25,JcTc"), "Kc9c8d", ""),
        (("AKs,99:0.4,87s", "KK,AQs:0.25,JcTc"), "Kc9c8c", "AhQd"),
        (("A5s,66", "A5s,76s"), "2h3h4h5h", "Kh"),
        (("TT+,AK", "TT+,AK"), "AsKdQcJhTs", ""),
        (("AsKs", "AdKd", "AhKh", "7c7d"), "", "2c"),
        (("AKs,QQ:0.5", "AKs,JJ", "AKs:0.2,T9s"), "QsJd2s", "3s"),
        (("AsAd", "2c3c", "2d3d", "2h3h", "2s3s", "KcKd", "7c8d", "9h9s", "JcQd"), "4c5d6h", ""),
    ],
)
def test_equals_plain_enumeration(ranges, board, dead):
    result = showdown_equity(*ranges, board=board, dead=dead)
    cards = read_cards(board, "board"), read_cards(dead, "dead")
    found = np.array([(player.equity, player.win, player.tie) for player in result.players])
    assert result.exact
    assert found == pytest.approx(slow.equities(list(map(listed, ranges)), *cards), abs=1e-12)


def test_equity_by_hand():
    hands = showdown_equity("AKs,99,KK", "QQ+", board="KcKd8d").players[0].hands
    board = read_cards("KcKd8d", "board")
    assert hands == pytest.approx(
        {h: slow.equities([listed(h), listed("QQ+")], board)[0, 0] for h in ("AKs", "KK", "99")}
    )


def test_three_wide_ranges_are_exact_and_agree_with_a_sample():
    ranges = ("20%", "50%", "TT+:0.5,AK")
    result = showdown_equity(*ranges)
    sample = sample_deals(np.array(list(map(weights_of, ranges))), (), (), seed=1)
    assert result.exact
    assert (
        abs([p.equity for p in result.players] - sample.overall(SHARE)) < 4 * sample.std_errors
    ).all()


def test_sampling_overlapping_ranges_has_no_bias():
    # Dealing in turn with no weights would give the first player AA far too often.
    ranges, board = ("AA,76s", "AA,AK", "AA,AK,KK:0.3,2c2d"), read_cards("8s5d3h", "board")
    sample = sample_deals(np.array(list(map(weights_of, ranges))), board, (), seed=2)
    exact = [player.equity for player in showdown_equity(*ranges, board="8s5d3h").players]
    assert (abs(sample.overall(SHARE) - exact) < 4 * sample.std_errors).all()
    assert sample.std_errors.max() < 0.002


def test_many_ranges_are_sampled_and_seeded():
    first, again, other = (showdown_equity(*["TT+,AK"] * 6, seed=seed) for seed in (0, 0, 1))
    assert not first.exact
    assert first == again != other
    assert all(abs(player.equity - 1 / 6) < 4 * player.std_error for player in first.players)


@pytest.mark.parametrize(
    ("ranges", "options", "named"),
    [
        (("AsKs", "AsQs"), {}, "As"),
        (("AA", "AA", "AA"), {}, "As Ah Ad Ac"),
        (("AsKs", "QQ"), {"board": "As2d3c"}, "As on the board"),
        (("AA", "KK"), {"board": "2c2c3d"}, "2c twice"),
        (("AA", "KK"), {"board": "2c3d"}, "2c3d"),
        (("AA", "KK"), {"board": "2c3d4h5s6c7d"}, "6 cards"),
        (("AA", "KK"), {"board": "2c3d4h", "dead": "3d"}, "3d"),
        (("AA", "KK"), {"dead": "Zs"}, "Zs"),
        (("AA", "none"), {}, "none"),
        (("AA",), {}, "2 to 10"),
    ],
)
def test_refusals_name_the_cards(ranges, options, named):
    with pytest.raises(InputError, match=named):
        showdown_equity(*ranges, **options)
