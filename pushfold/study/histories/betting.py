"""Playing a hand's bets out against its stacks, by the rules.

This is what makes reading safe. A line that was lost, damaged or misread leaves a seat acting out
of turn, a call of the wrong size or a bet unanswered, and the hand is then refused.
"""

from pushfold.study.histories.hand import Move, PlayedAction, UnreadableError
from pushfold.study.histories.posts import Deal, Posts
from pushfold.study.histories.written import Written, WrittenAction

_FOLDS = [PlayedAction(seat, Move.FOLD, 0) for seat in range(10)]  # shared: most plays are these


def play_out(written: Written) -> tuple[Deal, tuple[PlayedAction, ...]]:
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


def _replay(written: Written, deal: Deal, any_order: bool) -> tuple[PlayedAction, ...]:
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


def _next_line(lines: list[WrittenAction], actor: int | None) -> int:
    """That seat's first, if it is a fold or only folds are ahead of it. Else the very first."""
    if actor is None:
        return 0
    own = next((number for number, line in enumerate(lines) if line[0] == actor), 0)
    folds = [line[1] is Move.FOLD for line in lines[: own + 1]]
    return own if folds[-1] or all(folds[:-1]) else 0
