"""Two checks on a hand's text, for what playing its bets out cannot notice, such as lost antes."""

import re
from collections.abc import Sequence

from pushfold.errors import quote
from pushfold.study.histories import sites
from pushfold.study.histories.betting import Deal
from pushfold.study.histories.hand import Move, PlayedAction, UnreadableError, chips_text

_WITH_AMOUNT = re.compile(r"\n(.*?(?<![\w#.,+-])[0,.]*[1-9][\d,.]*(?:k|bb)?(?!\w).*)", re.I)
# Lines that put no chips in the pot. A player's name is `@` by now.
_NOTICE = re.compile(
    r"Main pot|Side pot|Total pot|Blinds|Trny|Your time bank"
    r"|(?:Player|Seating) Info|Level \d|Break |.{1,90} (?:said|dijo|disse), \""
    r"|.{1,90} (?:is (?:dis)?connected|has (?:joined|left|been moved)|(?:joins|leaves) the table)"
    r"|(?:Player )?@(?: ?:)? (?i:collected|wins|won|returns?|shows|mucks|does ?n[o']t show|finished"
    r"|re-?buy|add-?on|takes the add-on|hand result|ranking|prize|bounty prize|set dealer|table "
    r"|received|has been reconnected|has \d+ seconds|(?:will be )?(?:moved|using|eliminated))"
)
_CHAT = re.compile(r".{1,80}: ")


def check_other_lines(site: sites.Site, text: str, names: Sequence[str]) -> None:
    """`text` is what comes before the flop, without the seats, the posts and the plays."""
    for line in _WITH_AMOUNT.findall(text):
        if line.startswith(("Dealt ", "Uncalled bet")):  # most are, and they need no more work
            continue
        rest = line
        for name in sorted(filter(line.__contains__, names), key=len, reverse=True):
            rest = re.sub(rf"(?<!\S){re.escape(name)}(?![^\s:,.])", "@", rest, count=1)
            if rest.startswith(("@", "Player @")):
                break
        is_known = _NOTICE.match(rest.lstrip()) or (site.chats_by_colon and _CHAT.match(rest))
        if not is_known and _WITH_AMOUNT.match(f"\n{rest}"):
            raise UnreadableError(f"{quote(line.strip())} holds an amount, and is not understood")


def check_total(
    text: str, deal: Deal, stacks: Sequence[int], plays: Sequence[PlayedAction]
) -> None:
    """Against the hand's own total pot. Some sites count a bet that nobody called, and some not."""
    if not (stated := sites.TOTAL_POT.search(text)):
        return
    bets, playing = list(deal.posted), set(range(len(stacks)))
    for seat, move, bet in plays:
        bets[seat] = bet
        if move is Move.FOLD:
            playing.discard(seat)
    total, whole = sites.read_chips(stated["pot"]), sum(stacks) - sum(deal.all_in_bets) + sum(bets)
    *_, called, most = sorted(bets)
    matched = whole - (most - called)
    may_grow = sum(bets[seat] < deal.all_in_bets[seat] for seat in playing) > 1
    if total not in (matched, whole) and (total < matched or not may_grow):
        raise UnreadableError(
            f"its total pot is {chips_text(total)}, but its posts and bets before the flop come to "
            f"{chips_text(matched)}"
        )
