"""Summaries, and what each hand is counted in."""

import shlex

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


def judged(tmp_path, *texts, **options):
    (tmp_path / "a.txt").write_text("".join(texts), "utf-8")
    return pushfold.review_hands(tmp_path, **options)


def same_by_its_command(cli, hand):
    answer = cli(*shlex.split(hand.command)[1:], "--json").json
    [row] = (row for row in answer["decisions"] if row["name"] == answer["asked"])
    worth = answer["seats"][row["seat"]]["big_blind_worth"] or 1
    assert row["gain"][hand.hand][-1] / worth == pytest.approx(hand.gain, abs=1e-6)


# Without its bounty, folding 96o to this all-in is right.
KNOCKOUT = dealt([600, 3000, 2500], "a f f", 2, "9c 6d", bounties=[10, 5, 5], tournament=7)


@pytest.mark.parametrize(
    ("options", "worth"),
    [
        ({"bounties": "5bb"}, 5),
        ({"starting_stack": 1000}, 5),  # the hand's buy-in is 10, so a big blind cost 1
        ({"starting_stack": "2k", "buy_in": "$10", "bounty_cash": "100%"}, 20),
    ],
)
def test_a_knockout_is_judged_from_its_hands_alone(tmp_path, cli, options, worth):
    plain = judged(tmp_path, KNOCKOUT)
    assert (plain.mistakes, "--starting-stack" in " ".join(plain.notes)) == (0, True)
    [hand] = judged(tmp_path, KNOCKOUT, **options).hands
    assert (hand.mistake, hand.counted_in) == (True, "chips and bounties")
    knockouts = cli(*shlex.split(hand.command)[1:], "--json").json["knockouts"]
    assert next(k for k in knockouts if k["loser"] == 0)["big_blinds"] == pytest.approx(worth)
    same_by_its_command(cli, hand)


def test_a_given_bounty_is_only_for_the_knockouts_if_the_files_show_any(tmp_path):
    other = dealt([600, 3000, 2500], "a f f", 2, "9c 6d", number=2)

    def counted_in(*texts, **options):
        found = judged(tmp_path, *texts, list=True, **options)._findings.entries
        return [entry.stakes.counted_in for entry in found]

    assert counted_in(KNOCKOUT, other, bounties="5bb") == ["chips and bounties", "chips"]
    assert counted_in(other, bounties="5bb") == ["chips and bounties"]
    assert counted_in(other, mystery="100,9x10", starting_stack=1000) == ["chips and bounties"]


def entered(number, entrants, place):
    return (
        f"PokerStars Tournament #{number}, No Limit Hold'em\nBuy-In: $10/$1 USD\n"
        f"{entrants} players\n\nYou finished in {place}th place.\n\n"
    )


def test_each_tournament_has_its_own_entrants_and_players_left(tmp_path):
    hands = [dealt([1500, 900, 1200, 2400], "a", number=n, tournament=n) for n in (1, 2, 3)]
    (tmp_path / "summaries.txt").write_text(entered(1, 100, 14) + entered(2, 300, 70), "utf-8")

    def fields(**options):
        found = judged(tmp_path, *hands, list=True, payouts="typical", **options)._findings.entries
        return [
            (len(each.payouts), each.places_paid, each.field.average) if each.simpler else None
            for each in (entry.stakes.payoffs for entry in found)
        ]

    # 30,000 chips at this table's mean of 1,500 make 20 players. Of 60, the hero would be 70th.
    assert fields(starting_stack=300) == [(20, 15, 15), (70, 45, pytest.approx(900 / 70)), None]
    assert fields(left="1=16, #2=90") == [(16, 15, 15), (90, 45, 15), None]
    assert fields() == [None] * 3
    with pytest.raises(pushfold.InputError, match="'4', and no hand is from it"):
        fields(left={"4": 20})


@pytest.mark.slow
def test_a_play_that_is_right_in_one_likely_field_is_no_mistake(tmp_path, cli):
    """Away from the money this hand calls, and on the bubble it folds."""
    text = dealt([3000, 3000, 600], "f a f", 2, "Kc 5d")
    options = {"payouts": "typical", "entrants": 100, "starting_stack": 500}
    assert judged(tmp_path, text, left=23, **options).mistakes == 1
    assert judged(tmp_path, text, left=16, **options).mistakes == 0
    [hand] = judged(tmp_path, text, **options).hands
    assert not hand.mistake
    assert "From 15 to 34 players were likely left" in " ".join(hand.assumptions)
    same_by_its_command(cli, hand)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"payouts": "typical"}, "--entrants"),
        ({"entrants": 100}, "--payouts typical"),
        ({"buy_in": 10}, "No bounty in these hands can be priced"),
        ({"bounties": "4bb,5bb"}, "give one bounty"),
        ({"bounties": "4bb", "payouts": "$50,$30"}, "money of the payouts"),
        ({"starting_stack": "100bb"}, "in chips"),
        ({"mystery": "9x10", "left": 5, "payouts": "$50"}, "more than the 5 players"),
    ],
)
def test_what_cannot_be_used_is_refused(tmp_path, options, cause):
    with pytest.raises(pushfold.InputError, match=cause):
        judged(tmp_path, KNOCKOUT, list=True, **options)


def test_a_straddled_hand_is_judged(tmp_path, cli):
    text = dealt([2000, 1800, 2400], "200 a f f", 0, "Ac Qd")
    text = text.replace("raises 100 to 200", "posts straddle 200")
    [hand] = judged(tmp_path, text).hands
    assert (hand.decision, hand.played, hand.mistake) == ("BTN:SB", "fold", True)
    assert '--stacks "2000,1800,2400"' in hand.command
    same_by_its_command(cli, hand)
