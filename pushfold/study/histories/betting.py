"""Playing a hand out against its stacks by the rules: who is dealt in, the posts, and the bets.

This is what makes reading safe. A line that was lost, damaged or misread leaves a seat acting out
of turn, a call of the wrong size or a bet unanswered, and the hand is then refused.
"""

from operator import itemgetter, sub
from typing import NamedTuple

from pushfold.study.histories.hand import Move, PlayedAction, Stakes, UnreadableError, chips_text
from pushfold.study.histories.raw_hand import RawAction, RawHand

_FOLDS = [PlayedAction(seat, Move.FOLD, 0) for seat in range(10)]  # shared: most plays are these


class Deal(NamedTuple):
    """The table once everybody has posted."""

    order: list[int]  # the written seats that were dealt in; the rest is in this order
    stakes: Stakes
    has_small_blind: bool
    all_in_bets: tuple[int, ...]
    posted: tuple[int, ...]  # the live blinds


class Posts:
    def __init__(self, written: RawHand) -> None:
        self.written = written
        self.antes = [0] * len(written.stacks)
        self.two_antes = False  # from one seat, which must be the big blind
        blinds: dict[Move, tuple[int, int]] = {}
        antes, paid, stacks, ante = self.antes, self.antes.copy(), written.stacks, Move.ANTE
        for seat, move, chips, _, all_in in written.posts:
            paid[seat] += chips
            if all_in or paid[seat] > stacks[seat]:
                written.check_stack(seat, paid[seat], stacks[seat], all_in)
            if move is ante:
                if antes[seat]:
                    self.two_antes = True
                antes[seat] += chips
            elif move in blinds:
                raise written.fault(seat, "posts a blind that is already posted")
            else:
                blinds[move] = seat, chips
        self.left = list(map(sub, stacks, antes))  # after the antes
        self.small, self.big = blinds.get(Move.SMALL_BLIND), blinds.get(Move.BIG_BLIND)
        self.implied = written.site.posts_unwritten and not blinds

    def seatings(self) -> list[tuple[int, bool]]:
        """The seats that may be the big blind, each with whether there is then a small blind.

        A blind goes unposted if it is dead, if the ante took the seat's last chip, or if the site
        leaves the line out. The order of play then tells which.
        """
        if self.big and self.small:
            return [(self.big[0], True)]
        known = self.big or self.small
        first = known[0] if known else self.written.after_button
        stacks = self.written.stacks
        clockwise = [] if first is None else [*range(first, len(stacks)), *range(first)]
        seated = [seat for seat in clockwise if stacks[seat]]
        if len(seated) < 2:
            return []
        if self.big:
            after_button = self.written.after_button == first and len(seated) > 2
            return [(self.big[0], not self.left[seated[-1]] and not after_button)]
        # A newcomer may be waiting between the button and the blinds.
        choices = [(seat, True) for seat in seated[1:3]]
        if self.written.says_no_small_blind:
            choices = []
        if not self.small:  # heads-up, the button is the small blind
            choices = [*choices, (seated[0], False)] if len(seated) > 2 else [(seated[0], True)]
        return [choice for choice in choices if self.implied or not self.left[choice[0]]]

    def deal(self, big_blind: int, has_small_blind: bool) -> Deal:
        order = self._order(big_blind, has_small_blind)
        if not has_small_blind and order[-2] in self._after_button(big_blind):
            raise self.written.fault(order[-2], "is after the button, but posts no small blind")
        if not has_small_blind and len(self.left) == 2:
            raise self.written.fault(order[0], "is heads-up, but posts no small blind")
        stakes = Stakes(*self._blinds(), *self._antes(order))
        if 0 < 4 * stakes.bb_ante < stakes.big_blind < self.left[big_blind]:
            raise self.written.fault(
                big_blind, "alone posts a small ante, so a line may be missing"
            )
        limits = itemgetter(*order)(self.left)
        due = min(stakes.small_blind * has_small_blind, limits[-2]), min(stakes[1], limits[-1])
        for seat, post, owed in zip(order[-2:], (self.small, self.big), due, strict=True):
            poster, chips = post or (seat, owed if self.implied else 0)
            if poster != seat:
                raise UnreadableError("the blinds are not next to each other")
            if chips != owed:
                raise self.written.wrong_amount(seat, "posts a blind of", chips, owed)
        return Deal(order, stakes, has_small_blind, limits, (0,) * (len(order) - 2) + due)

    def _order(self, big_blind: int, has_small_blind: bool) -> list[int]:
        """A seat that does nothing is left out only if there is a reason for it."""
        written = self.written
        order = [*range(big_blind + 1, len(self.left)), *range(big_blind + 1)]
        active = {line[0] for line in written.posts + written.plays}
        if len(active) < len(order):
            active.update(order[-2:] if self.implied and has_small_blind else order[-1:])
            waiting = order if written.site.lists_newcomers else self._after_button(big_blind)
            absent = {*written.excused, *waiting * (not written.site.lists_only_dealt)} - active
            order = [seat for seat in order if written.stacks[seat] and seat not in absent]
        if len(order) < 2 or order[-1] != big_blind or 0 in itemgetter(*order)(written.stacks):
            raise UnreadableError("a seat with no chips plays, or only one seat does")
        return order

    def _after_button(self, big_blind: int) -> list[int]:
        """The seats between the button and the big blind."""
        first, seats = self.written.after_button, len(self.left)
        if first is None:
            return []
        return [(first + step) % seats for step in range((big_blind - first) % seats)]

    def _blinds(self) -> tuple[int, int]:
        # What was posted in full: 0 for a blind that is missing or all-in.
        small, big = (
            post[1] if post and post[1] < self.left[post[0]] else 0
            for post in (self.small, self.big)
        )
        if not self.written.blinds:
            if self.written.site.names_no_blinds:  # a call of the wrong size would show a bad guess
                small, big = small or big // 2, big or 2 * small
            if not small or not big:
                raise UnreadableError("the header gives no blinds")
        else:
            named_small, named_big, _ = self.written.blinds
            named_small = named_small or named_big // 2  # a converter writes 0 if it is dead
            lower = (small or big) and small < named_small and big < named_big
            if lower and self.written.site.level_runs_ahead:
                big = big or small * named_big // named_small
                small = small or big * named_small // named_big
            else:
                small, big = named_small, named_big
        if not 0 < small <= big:
            raise UnreadableError(f"blinds of {chips_text(small)}/{chips_text(big)} make no sense")
        return small, big

    def _antes(self, order: list[int]) -> tuple[int, int]:
        """The ante from every seat, and the one from the big blind alone."""
        written, paid, big_blind = self.written, self.antes, order[-1]
        ante = max([paid[seat] for seat in order[:-1]])
        alike = order[:-1] if self.two_antes or not ante else order
        ante = max(ante, paid[alike[-1]])
        for seat in alike:
            if paid[seat] != ante and self.left[seat]:
                raise written.wrong_amount(seat, "posts an ante of", paid[seat], ante)
        _, big, named_ante = written.blinds or (0, 0, 0)
        if named_ante and not any(paid) and self.left[big_blind] > big:
            raise UnreadableError("the header gives an ante, and nobody posts it")
        return ante, max(paid[big_blind] - ante, 0)


def play_out(written: RawHand) -> tuple[Deal, tuple[PlayedAction, ...]]:
    posts, failures = Posts(written), []
    tries = [(seating, False) for seating in posts.seatings()]
    # The order of play tells which seating it was, so only the usual one may have it wrong.
    tries += [(seating, True) for seating, _ in tries[:1] if written.site.folds_out_of_order]
    for seating, any_order in tries:
        try:
            deal = posts.deal(*seating)
            return deal, _replay(written, deal, any_order)
        except UnreadableError as failure:
            failures.append(str(failure))
    raise UnreadableError(failures[0] if failures else "nobody posts the big blind")


def _replay(written: RawHand, deal: Deal, any_order: bool) -> tuple[PlayedAction, ...]:
    order, limits, bets = deal.order, deal.all_in_bets, list(deal.posted)
    # The seats that still have cards and chips, next to act first. The first `due` must act.
    queue = [seat for seat, bet in enumerate(bets) if bet < limits[seat]]
    due, price, plays = len(queue), deal.stakes.big_blind, []
    lines, with_ante = list(written.plays), 0
    while lines:
        waited_for = order[queue[0]] if due and any_order else None
        actor, move, chips, total, all_in = lines.pop(_next_line(lines, waited_for))
        if not due or order[queue[0]] != actor:
            seat = order.index(actor)
            # PokerStars folds a seat that is sitting out, even if posting has put it all-in.
            if move is not Move.FOLD or actor not in written.excused or bets[seat] < limits[seat]:
                raise written.fault(actor, "acts out of turn, so a line may be missing")
        else:
            seat, due = queue.pop(0), due - 1
        if move is Move.FOLD:
            plays.append(PlayedAction(seat, move, bets[seat]) if bets[seat] else _FOLDS[seat])
            continue
        bet, limit = total or bets[seat] + chips, limits[seat]
        # A converter may count the ante in an all-in raise, and so in the calls of it.
        if all_in and total == written.stacks[actor]:
            bet, with_ante = limit, total
        elif move is Move.CALL and bet == with_ante > price:
            bet = min(price, limit)
        written.check_stack(actor, bet, limit, all_in)
        # Sites count a raise from the price, from the seat's own bet, or from a short big blind.
        if total and chips and total - chips not in (price, bets[seat], max(bets), bets[-1]):
            raise written.wrong_amount(actor, "raises by", chips, max(total - price, 0))
        all_in = all_in or bet == limit
        if bet > price and move is not Move.CALL:
            price, due = bet, len(queue) + (move is Move.STRADDLE and not all_in)
        elif bet == price or (all_in and bet < price) or (not queue and bet == max(bets)):
            move = Move.CALL if bet > bets[seat] else Move.CHECK
        else:
            owed = min(price, limit) - bets[seat]
            raise written.wrong_amount(actor, "calls", bet - bets[seat], owed)
        bets[seat] = bet
        plays.append(PlayedAction(seat, move, bet))
        if not all_in:
            queue.append(seat)
    if due and (len(queue) > 1 or bets[queue[0]] < max(bets)):
        raise written.fault(order[queue[0]], "has yet to act, so the hand is cut short")
    return tuple(plays)


def _next_line(lines: list[RawAction], actor: int | None) -> int:
    """That seat's first, if it is a fold or only folds are ahead of it. Else the very first."""
    if actor is None:
        return 0
    own = next((number for number, line in enumerate(lines) if line[0] == actor), 0)
    folds = [line[1] is Move.FOLD for line in lines[: own + 1]]
    return own if folds[-1] or all(folds[:-1]) else 0
