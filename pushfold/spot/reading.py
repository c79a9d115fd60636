"""Stacks and blinds, from amounts as people type them.

Chips and big blinds are both bare numbers, so each reader refuses a size that makes sense only in
the other unit. An amount with `bb` or `%` after it is never doubted.
"""

from collections.abc import Sequence
from dataclasses import replace

from pushfold.amounts import (
    Amount,
    Amounts,
    has_unit,
    is_money,
    read_amount,
    read_flag,
    read_share,
    split_list,
)
from pushfold.errors import InputError, quote
from pushfold.spot.positions import moved
from pushfold.spot.table import Blinds, Table

DEEPEST_STACK = 10_000.0
# In big blinds.
LIKELY_CHIPS = 200.0  # nobody plays push-or-fold this deep
_SHORT, _DEEPEST_CHART = 30.0, 50.0
LEAST_STRADDLE, _LARGE_CAP = 2.0, 20.0
_MOST_RAKE = 0.25  # of a pot
# The least and the most that any structure has.
_USUAL_POSTS = {"small blind": (0.2, 1.0), "ante": (0.02, 0.999), "big-blind ante": (0.25, 1.0)}


def read_big_blind(big_blind: Amount | None) -> float:
    """Chips to a big blind: 1 when amounts are in big blinds already."""
    return 1.0 if big_blind is None else read_amount(big_blind, "big blind")


def read_stack(value: Amount, chips: float) -> float:
    """One stack of several. It takes all of them to judge the unit, as `read_stacks` does."""
    stack = read_amount(value, "stack", big_blind=chips)
    if stack > DEEPEST_STACK:
        raise InputError(
            f"The stack {quote(value)} is over {DEEPEST_STACK:,.0f} big blinds. "
            "If it is in chips, give the big blind too (--big-blind)."
        )
    return stack


def read_stacks(stacks: Amounts, chips: float) -> tuple[float, ...]:
    """A table's stacks in big blinds, or a list of one for the effective stack."""
    items = split_list(stacks, "stacks")
    read = tuple(read_stack(item, chips) for item in items)
    bare = [stack for item, stack in zip(items, read, strict=True) if not has_unit(item)]
    typed = quote(", ".join(map(str, dict.fromkeys(items))))
    subject = f"The stack{'s' * (len(set(items)) > 1)} {typed} could be chips or big blinds."
    if chips == 1 and _like_chips(bare, min(read, default=0)):
        raise InputError(
            f"{subject} For chips, give the big blind too (--big-blind). "
            f"For big blinds, write {max(bare):g}bb."
        )
    # One seat may be down to its last few chips.
    if chips > 1 and 0 < max(bare, default=0) < 1 and (len(bare) > 1 or len(read) == 1):
        raise InputError(
            f"{subject} For big blinds write {max(bare) * chips:g}bb, and for less than the big "
            f"blind of {chips:,.10g} write {max(bare):g}bb."
        )
    return read


def _like_chips(bare: Sequence[float], shortest: float) -> bool:
    """Beside a short stack, one huge one is a way to say that it covers the rest."""
    return sum(stack >= LIKELY_CHIPS for stack in bare) > (shortest <= _SHORT)


def check_set_stacks(typed: Sequence[Amount], chips: float, one_table: bool = False) -> None:
    """A set's stacks are big blinds whatever its `big_blind`, so refuse those that look like chips.

    Unless they are `one_table`, they are a sweep, which may run from short to very deep.
    """
    bare = [read_amount(stack, "stack") for stack in typed if not has_unit(stack)]
    if not bare:
        return
    least, most = min(read_amount(stack, "stack") for stack in typed), max(bare)
    beside_blinds = (least >= chips and most > _DEEPEST_CHART) or most >= max(chips, LIKELY_CHIPS)
    if _like_chips(bare if one_table else [most], least) or (chips > 1 and beside_blinds):
        in_blinds = f"{most / chips:g}" if chips > 1 else "it over the big blind"
        raise InputError(
            f"The stack '{most:g}' could be chips or big blinds. A set's stacks are big blinds, "
            f'even with big_blind. For chips write {in_blinds}, and otherwise "{most:g}bb".'
        )


def read_blinds(
    small_blind: Amount | None, ante: Amount | None, bb_ante: Amount | None, chips: float
) -> Blinds:
    """From amounts as typed, where a big blind is `chips` chips."""
    small = 0.5 if small_blind is None else read_post(small_blind, "small blind", chips)
    if small > 1:
        raise InputError(f"The small blind {quote(small_blind)} is more than the big blind.")
    ante, bb_ante = (0 if post is None else post for post in (ante, bb_ante))
    return Blinds(
        small, read_post(ante, "ante", chips), read_post(bb_ante, "big-blind ante", chips)
    )


def read_rake(blinds: Blinds, rake: Amount | None, cap: Amount | None, chips: float) -> Blinds:
    """With that rake. Its cap is in big blinds whatever the `chips`, unless it is in money."""
    if rake is None:
        if cap is not None:
            raise InputError(f"The rake's cap {quote(cap)} needs the rake too, as in --rake 5%.")
        return blinds
    if (share := read_share(rake, "rake")) > _MOST_RAKE:
        raise InputError(
            f"The rake {quote(rake)} is over {_MOST_RAKE:.0%} of the pot. Write it like 5% or 0.05."
        )
    if cap is None:
        return blinds.for_cash(blinds.straddle, share)
    most = read_amount(cap, "rake's cap", big_blind=chips if is_money(cap) else 1.0)
    could_be_chips = chips > 1 and most >= max(chips / 4, _LARGE_CAP) and not has_unit(cap)
    if chips == 1 if is_money(cap) else could_be_chips:
        raise InputError(
            f"The rake's cap {quote(cap)} could be chips, and a cap is in big blinds. Write it "
            "like 3bb."
        )
    return blinds.for_cash(blinds.straddle, share, most)


def read_straddle(blinds: Blinds, typed: Amount | None, chips: float) -> Blinds:
    """With that straddle. Less than a big blind's chips can only be meant as big blinds."""
    if typed is None:
        return blinds
    size = read_amount(typed, "straddle", big_blind=chips)
    size = size if size >= 1 else read_amount(typed, "straddle")
    if size < LEAST_STRADDLE:
        raise InputError(
            f"The straddle {quote(typed)} is {size:.4g} bb, and a straddle is at least "
            f"{LEAST_STRADDLE:g}. Give the whole of it, as in --straddle 2bb."
        )
    return blinds.with_straddle(size)


def check_straddle(table: Table) -> None:
    straddle = table.blinds.straddle
    if straddle and table.seats == 2:
        raise InputError(
            "Heads-up there is no seat to straddle: both post a blind. Leave out the straddle."
        )
    if straddle > table.all_in_bets[-1] + 1e-9:
        raise InputError(
            f"The straddle of {straddle:g} bb is more than {table.positions[-1]}, the first seat, "
            f"can bet: {table.all_in_bets[-1]:.4g} bb. If it is in chips, give the big blind too."
        )


def read_post(value: Amount, name: str, chips: float) -> float:
    """The small blind, the ante or the big-blind ante."""
    amount = read_amount(value, name, big_blind=chips, zero=True, percent=True)
    (least, most), number = _USUAL_POSTS[name], round(amount * chips, 9)
    # 12.5 is a share of a big blind of 200, and no number of chips.
    fraction = name == "ante" and chips >= 10 and chips != 100 and number % 1
    if has_unit(value) or not amount or (least <= amount <= most and not fraction):
        return amount
    if chips == 1 and amount < least:
        return amount
    ways = [f"for {amount:g} bb write {amount:g}bb"] * (name != "small blind" or amount <= 1)
    if name == "ante" and amount == 1:
        ways.append("for an ante that only the big blind pays use the big-blind ante (--bb-ante)")
    elif chips != 1 and number <= 2:
        ways.append(f"for {number:g} bb write {number:g}bb")
    elif number < 100:
        ways.append(f"for {number:g}% of the big blind write {number:g}%")
    if chips == 1 and amount > 1:
        ways.append("for chips give the big blind too (--big-blind)")
    size = "more" if amount > most else "less"
    doubt = "is not whole chips" if least <= amount <= most else f"is {size} than any game has"
    raise InputError(f"The {name} {quote(value)} {doubt}. Say what it is: {', or '.join(ways)}.")


def read_table(
    stacks: tuple[float, ...], blinds: Blinds, dead_small_blind: object, small_blind: Amount | None
) -> Table:
    """From the `stacks` as they are listed."""
    if is_dead := read_flag(dead_small_blind, "no_small_blind"):
        if small_blind is not None and blinds.small_blind:
            raise InputError("Give --small-blind or --no-small-blind, not both.")
        blinds = replace(blinds, small_blind=0.0)
    elif blinds.small_blind == 0 and len(stacks) > 2 and not has_unit(small_blind or 0):
        raise InputError(
            f"A small blind of {quote(small_blind)} could be two tables. If it is dead, so "
            "that the button acts before the big blind, use --no-small-blind. If there is an "
            "SB seat that posts nothing, write --small-blind 0bb."
        )
    table = Table(moved(stacks, bool(blinds.straddle)), blinds, not is_dead)
    check_straddle(table)
    return table
