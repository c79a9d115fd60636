"""Whether there are bounties, from what the files state."""

import pytest
from dealer import dealt
from site_writers import ignition

import pushfold
from pushfold.spot.payoffs.knockouts import Knockouts
from pushfold.spot.payoffs.summaries import Summary
from pushfold.study.histories.given import Given
from pushfold.study.histories.reading import Found, read_histories
from pushfold.study.histories.tournaments import tournaments_of


def hand(header="$10+$1 USD", then="", **table):
    text = dealt([800, 2000, 2000], "a f c", 2, tournament=7, **table)
    return text.replace("$10+$1 USD", header).replace("*** SUMMARY", f"{then}*** SUMMARY")


def summary(buy_in, entrants, pool):
    return (
        f"PokerStars Tournament #7, No Limit Hold'em\nBuy-In: {buy_in} USD\n{entrants} players\n"
        f"Total Prize Pool: ${pool} USD\n  1: P0 (Peru), ${pool} (100%)\n"
    )


BOVADA = "\n".join(ignition(hand()))


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ([hand()], "NONE"),
        ([hand(), summary("$4.60/$0.40", 3, 10)], "NONE"),  # a Spin that pays twice the buy-in
        ([hand(), summary("$4.60/$0.40", 6, 15)], "NONE"),
        ([hand("$2 Step to $108 Bounty Classic")], "NONE"),
        ([hand("Bounty Hunters Satellite")], "NONE"),
        ([hand("Road to Vegas Bounty")], "UNKNOWN"),
        ([hand(), summary("$24.55/$2.45", 49, 602.70)], "UNKNOWN"),
        ([hand(), summary("$2.50/$0.20", 5305, 10610)], "UNKNOWN"),
        ([hand("$8+$2+$1 USD")], "PLAIN"),
        ([hand("$5+$5+$1 USD")], "UNKNOWN"),  # a mystery bounty, perhaps
        ([hand("$5+$5+$1 USD", "P2 wins the $5 bounty for eliminating P0\n")], "PLAIN"),
        ([hand("$8+$2+$1 USD", "P2 wins the $250 bounty for eliminating P0\n")], "UNKNOWN"),
        ([hand("$5+$5+$1 USD", bounties=[5, 5, 7.5])], "PROGRESSIVE"),
        ([hand("Mystery KO", bounties=[5, 5, 5])], "UNKNOWN"),
        ([BOVADA], "NONE"),
        ([BOVADA, BOVADA.replace("#1", "#2", 1) + "\nDealer : BOUNTY PRIZE [$5]"], "UNKNOWN"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_knockout_pays(tmp_path, files, kind):
    for number, text in enumerate(files):
        (tmp_path / f"{number}.txt").write_text(text, "utf-8")
    found = list(read_histories([tmp_path]))
    assert len(found) == len(files) and all(isinstance(f, Found | Summary) for f in found)
    hands = [each.hand for each in found if isinstance(each, Found)]
    first, *_ = tournaments_of(
        hands, (each for each in found if isinstance(each, Summary)), Given()
    )
    assert first.knockouts is Knockouts[kind]


def test_bovada_names_the_tournament_only_in_the_files_name(tmp_path):
    (tmp_path / "HH - MTT - ($5 Knockout) - $10-$1.txt").write_text(BOVADA)
    [found] = read_histories([tmp_path])
    assert tournaments_of([found.hand], [], Given())[0].knockouts is Knockouts.UNKNOWN


def test_a_summary_does_not_say_how_a_bounty_is_paid(tmp_path):
    (path := tmp_path / "summary.txt").write_text(summary("$4/$1/$0.50", 6, 24))
    with pytest.raises(pushfold.InputError, match="--bounty-cash 100%"):
        pushfold.icm_equities([3, 2, 1], f"@{path}", bounties=1)
    assert pushfold.icm_equities([3, 2, 1], f"@{path}", bounties=1, bounty_cash=1).bounty_pool == 3
