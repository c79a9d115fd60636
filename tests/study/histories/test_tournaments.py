"""Summaries, and what each hand is counted in."""

import pytest
from dealer import dealt

import pushfold
from pushfold.spot.payoffs.knockouts import Knockouts, knockouts
from pushfold.spot.payoffs.summaries import read_summaries
from pushfold.study.histories.situations import Skip


def stars(number, *rows, pool="$27.60", buy_in="$4.60/$0.40"):
    places = "".join(f"  {place}: {row}\n" for place, row in enumerate(rows, 1))
    return (
        f"PokerStars Tournament #{number}, No Limit Hold'em\nBuy-In: {buy_in} USD\n"
        f"{len(rows)} players\nTotal Prize Pool: {pool} USD \n\n{places}"
    )


PAID = ("P1 (Chile), $17.94 (65%)", "P0 (x) [2] (Peru), $9.66 (35%)", "P2 (Malta), ", "P3 (Peru),")
TICKET = "(Chile),  (qualified for the target tournament)"
WINAMAX = (
    "Winamax Poker - Tournament summary : Expresso(77)\nBuy-In : 1,86€ + 0,14€\n"
    "Registered players : 3\nType : {}\nPrizepool : 6€\nYou finished in 1st place\nYou won {}€\n"
)
GG = (
    "Tournament #77, Mystery Battle Royale $25, Hold'em No Limit\nBuy-in: $12.5+$2+$10.5\n"
    "18 Players\nTotal Prize Pool: $414\n6th : Hero, $0\nYou received a total of $0.\n"
)
EIGHTS = (
    "***** Cassava Tournament Summary *****\nTournament ID: 77\nBuy-In: $3 + $0.30\nA finished 4/31"
)


@pytest.mark.parametrize(
    ("text", "entrants", "buy_in", "bounties", "prizes"),
    [
        (stars(77, *PAID, pool="$27.60", buy_in="$6.90/$0.60"), 4, 6.9, False, (17.94, 9.66)),
        (stars(77, *PAID, buy_in="$6.90/$2/$1"), 4, 8.9, True, (17.94, 9.66)),
        (stars(77, *PAID, buy_in="$13.80/$1"), 4, 13.8, True, (17.94, 9.66)),
        (stars(77, "a (Peru), still playing", *PAID[1:]), 4, 4.6, False, ()),
        (stars(77, *PAID[1:]), 3, 4.6, False, ()),  # they do not add up to the pool
        (
            stars(77, f"a {TICKET}", f"b {TICKET}", "c (Peru), $5.60 (20%)"),
            3,
            4.6,
            False,
            (11, 11, 5.6),
        ),
        (WINAMAX.format("sitngo", 6), 3, 1.86, False, (6,)),
        (WINAMAX.format("knockout", 4), 3, 1.86, True, ()),
        (GG, 18, 23, True, ()),
        (EIGHTS, 31, 3, False, ()),
    ],
)
def test_what_a_summary_says(text, entrants, buy_in, bounties, prizes):
    [found] = read_summaries(text)
    has_bounties = knockouts([found.evidence]) is not Knockouts.NONE
    assert (found.tournament, found.entrants, has_bounties) == ("77", entrants, bounties)
    assert (found.buy_in, found.prizes) == (pytest.approx(buy_in), pytest.approx(prizes))


def test_a_summary_serves_as_the_payouts_of_any_command(tmp_path):
    (path := tmp_path / "summary.txt").write_text(stars(77, *PAID).replace("\n", "\r\n"), "utf-16")
    assert pushfold.icm_equities([3, 2, 1], f"@{path}").payouts == (17.94, 9.66, 0)
    path.write_text(GG)
    with pytest.raises(pushfold.InputError, match="does not list all the prizes"):
        pushfold.icm_equities([3, 2, 1], f"@{path}")


@pytest.fixture
def review(tmp_path):
    def review(hands, summaries=(), **options):
        (tmp_path / "hands.txt").write_text("".join(hands), "utf-8")
        for number, summary in enumerate(summaries):
            (tmp_path / f"summary-{number}.txt").write_text(summary, "utf-8")
        return pushfold.review_hands(tmp_path, **options)

    return review


@pytest.mark.slow
def test_each_tournament_in_a_folder_has_its_own_prizes(review):
    """A call that is right in chips is wrong where two of the three get the same."""
    hands = [dealt([500, 100, 400], "a f c", 2, "Kh 7c", n, tournament=n) for n in (1, 2, 3)]
    alike = "P0 (Peru), $13.80 (50%)", "P1 (Peru), $13.80 (50%)", "P2 (Peru),", "P3 (Peru),"
    early = "P0 (Peru), $13.80 (50%)", "P1 (Peru), $13.80 (50%)", "P3 (Peru),", "P2 (Peru),"
    found = review(hands, [stars(2, *alike), stars(3, *early)])
    assert [(hand.counted_in, hand.best) for hand in found.hands] == [
        ("chips", "all-in"),
        ("prizes", "fold"),
        ("chips", "all-in"),
    ]
    assert (found.unit, found.unread) == ("bb", ())
    assert '--payouts "1-2:13.8"' in found.hands[1].command


@pytest.mark.slow
def test_a_bounty_counts_once_the_starting_stack_prices_it(review):
    """2,000 chips cost $10, so a bounty of $5 pays 5 bb at once."""
    call = dealt([500, 2750, 2750], "a f c", 2, "7h 2c", 2, bounties=[5] * 3, tournament=7)
    first = dealt([2000] * 3, "f f", 2, bounties=[5] * 3, tournament=7)
    [priced] = [hand for hand in review([first, call]).hands if hand.decision]
    [unpriced] = review([call]).hands
    assert (priced.counted_in, priced.best) == ("chips and bounties", "all-in")
    assert unpriced.skipped == Skip.BOUNTY
    assert 5 * 0.25 < priced.gain - unpriced.gain < 5 * 0.35  # 72o wins about three times in ten
    assert [seat.bounty for seat in priced.seats] == [5, 5, 5]


@pytest.mark.slow
def test_a_summary_shows_bounties_that_the_hands_do_not(review):
    call = dealt([500, 2000, 2000], "a f c", 2, "7h 2c", tournament=77)
    knockout = stars(77, "a (Peru), still playing", buy_in="$5/$5/$1")
    assert review([call]).mistakes == 1
    assert review([call], [knockout]).hands[0].skipped == Skip.BOUNTY


def test_a_field_is_in_big_blinds_or_in_chips(review):
    def command(average):
        options = {"payouts": "9,5,3", "left": 4, "average": average}
        return review([dealt([300, 400], "a")], **options).hands[0].command

    assert command(8) == command(800) == command("8bb")
    assert "--left 4 --average 8bb" in command(8)
    assert command(1) is None  # this table alone has more chips than that


def test_summaries_alone_are_no_review(review):
    with pytest.raises(pushfold.InputError, match="No hand"):
        review([], [GG])
