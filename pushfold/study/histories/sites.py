"""How each site writes a hand. All say the same things in the same order, in other words.

A pattern for a whole line starts with its line break, and a header's starts with fixed text:
`re` then skips ahead to it instead of trying every position.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from pushfold.errors import quote
from pushfold.study.histories import site_dialects
from pushfold.study.histories.hand import CHIP, UnreadableError

_NUMBER = r"\d[\d,.']{0,20}(?: \d{3}[\d,.]{0,3}){0,4}"
_SIGN = "[$€£₹¥₮\ufffd]"  # 888poker puts a currency's sign even on tournament chips
_END = r"[ \t]*(?=\n)"


def _amount(name: str) -> str:
    return rf"(?:{_SIGN} ?)?(?P<{name}>{_NUMBER})(?: ?{_SIGN})?"


_BLINDS = f"{_amount('small')}/{_amount('big')}"
_AMOUNT = re.compile(
    r"(?P<whole>\d{1,15}|\d{1,3}(?P<mark>[,.' ])\d{3}(?:(?P=mark)\d{3}){0,3})"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d\d?))?"
)


@lru_cache(4096)
def read_chips(text: str) -> int:
    """In hundredths. No site writes three decimals, so a mark before three digits is thousands.

    >>> [read_chips(text) for text in ("1,200", "1 200", "1.200", "1.200,50", "292.5")]
    [120000, 120000, 120000, 120050, 29250]
    """
    if text.isdecimal() and len(text) <= 15:
        return CHIP * int(text)
    if not (match := _AMOUNT.fullmatch(text.removesuffix("."))):
        raise UnreadableError(f"{quote(text)} is not an amount")
    whole = match["whole"].replace(match["mark"] or "", "")
    return CHIP * int(whole) + int((match["cents"] or "").ljust(2, "0"))


# A name may hold anything, so it runs to the last bracket that holds a stack.
SEAT = re.compile(
    rf"\nSeat (?P<seat>\d{{1,6}}): (?P<name>.{{1,80}}) \( ?{_amount('stack')}(?: in chips)?"
    rf"(?:, {_amount('bounty')} bounty)? ?\)(?P<rest>.*)"
)
SEAT_START = re.compile(r"\nSeat \d+: .*")
EXCUSED = re.compile("sitting out|out of hand|will be allowed to play|waits for")
ABSENT = re.compile(
    r"\n(?:Player )?(.{1,80}?) (?:(has timed out|(?:did|could) not respond in time)|is sitting out)"
)
FINISH = re.compile(
    r"\n(?:Player )?(.{1,80}?) finished (?:the tournament )?(?:in )?(?:place )?(\d{1,6})(?!,?\d)"
)
BUY_IN = re.compile(
    rf"(?:(?:Tournament #|Torneo n\.º |Torneio #)\d+, (?:Zoom )?|buyIn: ){_amount('prize')} ?\+ ?"
    rf"(?:{_amount('bounty')} ?\+ ?)?{_amount('fee')}"
)
KNOCKOUT_PAID = re.compile(  # the amount is that of a whole bounty
    rf"(?:wins|split) the {_amount('whole')} bounty for elim|own bounty increases|BOUNTY PRIZE \["
)
TOTAL_POT = re.compile(rf"\nTotal [Pp]ot ?[:(]? ?{_amount('pot')}(?![\w,.])")
INDENT = re.compile(r"\n[ \t]+")  # as in hands that were sent by mail
BUTTON = re.compile(r"Seat #?(\d\d?) is the button")
# The line that every hand has once, ours or another site's.
ANY_HAND = re.compile(r"is the button[ \t]*\n|The button is in seat")
# Two seats in a row, in any site's words, or a hand in XML.
ANY_SEATS = re.compile(r"(?m)(?:^ *[^\W\d]+ ?#?\d\d? ?[:-] .*\d.*\n){2}|^\s*<game\b")
FLOP_OR_END = re.compile(
    r"\n(?:\*\*\*? ?(?:first |dealing )?(?:flop|show ?down|summary) ?\*\*|-+ summary -)", re.I
)
_CARD = r" *((?:10|[2-9TJQKA])[cdhspt])[ ,]*"
HOLE_CARDS = re.compile(rf"\[{_CARD}{_CARD}\]")
# What stands before those on a line that shows them, in any site's words.
SHOWS = re.compile(
    r"(.{1,100}?)(?: \([\w ,]{1,30}\)){0,2} ?:? (?:(?i:shows|showed|mucks|mucked|does not show"
    r"|doesn't show|muestra|mostra|card dealt to a spot):?|shows: .{1,40}|balance .{1,80}) ?"
)
ONE_CARD, TWO_CARDS = re.compile(_CARD), re.compile(2 * _CARD)


def _plays(before_name: str = "", after_name: str = "") -> re.Pattern[str]:
    """A post or a play. A raise is `by` so much `to` a total, or else gives the chips `added`."""
    # A colon is quickest found from the line's end. Without one, "Bob posts" must not be a name.
    name = ".{0,80}" if after_name else ".{0,80}?"
    return re.compile(
        rf"\n{before_name}(?P<name>{name}){after_name} (?=[fpcrhabis])(?:"
        r"(?P<free>folds|checks|is all-In)(?: \[.{2,7}\])?"
        rf"|raises (?:{_amount('by')} )?to {_amount('to')}"
        r"|(?:posts |has )?(?:the |an? )?"
        r"(?P<verb>ante|small blind|big blind(?: ante)?|straddle|calls|bets|allin|is all-In"
        rf"|raises(?= [\[(]))(?: of)? +[\[(]? ?{_amount('added')} ?[\])]?"
        rf")(?P<all_in> and is all-in)?\.?{_END}"
    )


_PLAIN_PLAYS, _COLON_PLAYS = _plays(), _plays(after_name=":")


@dataclass(frozen=True)
class Site:
    """`game`, `tournament` and `blinds` are looked for in the lines before the seats."""

    name: str
    header: re.Pattern[str]  # starts a hand, and gives its number
    game: re.Pattern[str]  # found only in No-Limit Hold'em
    tournament: re.Pattern[str]  # gives its number
    blinds: re.Pattern[str]  # gives `small`, `big` and perhaps `ante`
    plays: re.Pattern[str] = _PLAIN_PLAYS
    dealt: re.Pattern[str] = re.compile(rf"\nDealt to (.{{1,80}}) \[(.{{2,30}})\]{_END}")
    new_blinds: re.Pattern[str] | None = None  # after the seats, and overrules the header
    in_file_name: re.Pattern[str] | None = None  # the tournament's number, if the header lacks it
    posts_unwritten: bool = False  # older files leave out the lines that post the blinds
    lists_newcomers: bool = False  # unmarked, though they are not dealt in
    lists_only_dealt: bool = False  # not even one who waits between the button and the blinds
    level_runs_ahead: bool = False  # the header may give the next level's blinds
    shows_growing_bounties: bool = False  # so one that only the buy-in gives is a plain one
    names_no_blinds: bool = False  # the header may lack them
    rules: site_dialects.Rules = ()  # which put its lines into the usual words
    says_button: bool = True  # in the usual words, before any rules
    button: re.Pattern[str] | None = None  # if not: gives its chair or its player
    chairs: tuple[str, ...] = ()  # if players are named by their seats: those names, clockwise
    entry: re.Pattern[str] | None = None  # the whole buy-in, where its parts are not given
    hero: re.Pattern[str] | None = None  # gives the name, where other seats' cards are shown too
    named_in_file: bool = False  # only the file's name has the tournament's
    folds_out_of_order: bool = False  # a fold is written when it is clicked
    chats_by_colon: bool = False  # as in `Ann: hello`
    is_translated: bool = False  # but only as far as the last play
    dead_button: bool = False  # its rule when a blind goes out: see `future`


_HOLDEM = r"(?<!6\+ )(?<!Swap )(?<!Split )(?<!Showtime )Hold['\u2019]em No Limit\)? *[-(]"
_NUMBERED = re.compile(r"Tournament #(\d+)")
_LEVEL = re.compile(rf"\({_BLINDS}(?: ?[(/]{_amount('ante')}\)?)?\) *- *\d")
_PARTY_BLINDS = rf"Blinds(?:-Antes)?\({_BLINDS}(?: ?- ?{_amount('ante')})?\)"

_POKERSTARS = Site(
    "PokerStars",
    re.compile(r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #(\d+):"),
    re.compile(_HOLDEM),
    _NUMBERED,
    _LEVEL,
    _COLON_PLAYS,
    shows_growing_bounties=True,
)
IPOKER = Site(  # as `ipoker` writes it out
    "iPoker",
    re.compile("<game "),
    re.compile(r"^Game Holdem NL\b"),
    _NUMBERED,
    re.compile(rf"\nBlinds {_BLINDS}"),
    _COLON_PLAYS,
    names_no_blinds=True,
    lists_only_dealt=True,
    dead_button=True,
)
POKERNOW = replace(  # as `pokernow` writes it out
    IPOKER,
    name="PokerNow",
    game=re.compile(r"^Game +\(No Limit Texas Hold'em\)"),
    tournament=re.compile(r"Tournament #(\w+)"),
    level_runs_ahead=True,
)
_GGPOKER = replace(
    _POKERSTARS,
    name="GGPoker",
    header=re.compile(r"Poker Hand #([A-Z]{1,3}\d+):"),
    level_runs_ahead=True,
    shows_growing_bounties=False,
)
SITES = (
    _POKERSTARS,
    replace(
        _POKERSTARS,
        header=re.compile(r"Mano n\.º (\d+) de (?:Zoom de )?PokerStars:"),
        tournament=re.compile(r"Torneo n\.º (\d+)"),
        rules=site_dialects.SPANISH,
        is_translated=True,
        lists_only_dealt=True,
        says_button=False,
        shows_growing_bounties=False,
    ),
    replace(
        _POKERSTARS,
        header=re.compile(r"Mão (?:Zoom )?PokerStars (?:Zoom )?#(\d+):"),
        tournament=re.compile(r"Torneio #(\d+)"),
        rules=site_dialects.PORTUGUESE,
        is_translated=True,
        lists_only_dealt=True,
        says_button=False,
        shows_growing_bounties=False,
    ),
    Site(
        "CoinPoker",
        re.compile(r"CoinPoker Hand #(\d+):"),
        re.compile(r": NLH \("),
        re.compile(r"\nTournament '.*' '(\d+)'"),
        re.compile(rf"NLH \({_BLINDS}(?:/{_amount('ante')})?\)"),
        _COLON_PLAYS,
        rules=site_dialects.COINPOKER,
        lists_only_dealt=True,
    ),
    *(
        Site(
            name,
            re.compile(rf"{name}(?:\.[a-z.]{{2,6}}| UK| Canada|88)? Hand #(\d+)"),
            re.compile(r"HOLDEM (?!.*(?:Fixed|Pot Limit|, Limit))"),
            re.compile(r"Tournament #([\w-]+)"),
            re.compile(rf"Level \d+ \({_BLINDS}\)"),
            _COLON_PLAYS,
            level_runs_ahead=True,
            rules=site_dialects.IGNITION,
            named_in_file=True,
            dead_button=True,
            lists_only_dealt=True,
            says_button=False,
            button=re.compile(r"\nSeat \d+: (Dealer(?: \[ME\])?) \("),
            chairs=(
                "UTG",
                *(f"UTG+{n}" for n in range(1, 8)),
                "Dealer",
                "Small Blind",
                "Big Blind",
            ),
        )
        for name in ("Ignition", "Bovada", "Bodog")
    ),
    Site(
        "Betclic",
        re.compile(r"\*\*\* HEADER \*\*\*\s+Site: Betclic(?s:.{1,600}?)Hand ID: (\w+)\s"),
        re.compile(r"Game Type: NL Texas Hold'em"),
        re.compile(r"Game Mode: (?!Cash)(?s:.*)Game ID: (\w+)"),
        re.compile(rf"\nBlinds: {_BLINDS}"),
        _COLON_PLAYS,
        rules=site_dialects.BETCLIC,
        lists_only_dealt=True,
        says_button=False,
        button=re.compile(r"\nSeat (\d+): .*\) \[BTN"),
        entry=re.compile(rf"\nBuy In: {_amount('entry')}"),
        hero=re.compile(r"\nSeat \d+: (.{1,80}) \(.{1,30}\) \[[A-Za-z +\d]{0,20}Hero\]"),
    ),
    Site(
        "Unibet",
        re.compile(r"Unibet Hand #(\d+)"),
        re.compile(r"- No Limit Hold'[Ee]m -"),
        _NUMBERED,
        re.compile(rf" - {_BLINDS} - "),
        rules=site_dialects.UNIBET,
        lists_only_dealt=True,
        says_button=False,
        button=re.compile(r"\n(.{1,80}) has the button"),
        hero=re.compile(r"\nSeat \d+: (.{1,80}\[Unibet_\w+\]) \("),
    ),
    # Full Tilt was a PokerStars skin from 2016.
    replace(_POKERSTARS, header=re.compile(r"Full Tilt Hand #(\d+):")),
    _GGPOKER,
    replace(
        _GGPOKER,
        name="ClubGG",
        header=re.compile(r"Poker Hand #([a-z]+_\d+):"),
        game=re.compile(rf"NLH No Limit *-|{_HOLDEM}"),
    ),
    Site(
        "Winamax",
        re.compile(r"Winamax Poker - .{1,300}? HandId: #([\d-]+)"),
        re.compile(r"\d - Holdem no limit \("),
        re.compile(r"Tournament .*\n+Table: '(?:.*\((\d+)\)#)?"),
        re.compile(rf"\((?:{_amount('ante')}/)?{_BLINDS}\) - \d"),
        lists_newcomers=True,
        dead_button=True,
    ),
    Site(
        "partypoker",
        re.compile(r"\*\*\*\*\* Hand History [Ff]or Game (\w+) \*"),
        re.compile(r"NL (?:Texas )?Hold'?em|Texas Hold'?em Game Table \(NL\)"),
        re.compile(r"(?:Trny: ?|Tournament #)(\d+)|Tourney Hand|Buy-in(?!.*Trny)"),
        re.compile(rf"(?:\n(?=.* Tourney )|Blinds(?:-Antes)?\(){_BLINDS}"),
        new_blinds=re.compile(rf"\n{_PARTY_BLINDS}"),
        posts_unwritten=True,
        folds_out_of_order=True,
        chats_by_colon=True,
        dead_button=True,
    ),
    Site(
        "888poker",
        re.compile(r"\*\*\*\*\* (?:888|Cassava|Pacific).{0,30} Hand History for Game (\d+) \*"),
        re.compile(r"Blinds No Limit Holdem"),
        _NUMBERED,
        re.compile(rf"\n{_BLINDS} Blinds"),
        level_runs_ahead=True,
        dead_button=True,
    ),
    Site(
        "Winning",
        re.compile(r"Game Hand #(\d+) -"),
        re.compile(r"- Holdem ?\(No Limit\) -"),
        _NUMBERED,
        _LEVEL,
        named_in_file=True,
    ),
    # Until 2019. It names no limit: any but No-Limit shows in the table's name.
    Site(
        "Winning",
        re.compile(r"Game started at: .{0,40}\s{1,9}Game ID: (\d+)"),
        re.compile(r"Game ID: (?!.*(?:Fixed|Pot[ -]Limit|\b[FP]L\b)).*\(Hold'em\)"),
        re.compile(r", Table \d+ \("),
        re.compile(r"Game ID: \d+ (?P<small>[\d,.]+)/(?P<big>[\d,.]+) "),
        _plays(before_name="Player "),
        re.compile(r"\nPlayer (.{1,80}) received card: \[(.{2,3})\]"),
        in_file_name=re.compile(r"\bT(\d+)-G\d"),
        named_in_file=True,
    ),
)
DEAD_BUTTON = {site.name for site in (*SITES, IPOKER, POKERNOW) if site.dead_button}


OPEN_CARDS = frozenset(site.name for site in SITES if site.chairs)  # they show every seat's
