"""A table's stacks, from `--stacks`, or from `--players` and `--stack`."""

from pushfold.amounts import Amounts, read_amount, read_count, split_list
from pushfold.errors import InputError, quote


def typed_stacks(stacks: str | None, players: str | None, stack: str | None) -> Amounts:
    count = None if players is None else read_count(players, "number of players", 2, 9)
    if (stacks is None) == (stack is None):
        raise InputError("Give either --stacks 14,6,9 or --players 6 --stack 10.")
    if stacks is None:
        _check_one(str(stack))
        return [str(stack)] * (count or 2)
    listed = split_list(stacks, "stacks")
    if len(listed) == 1:
        raise InputError(
            f"A table has 2 to 9 stacks, and {quote(stacks)} is one. "
            "To give it to every seat, use --stack."
        )
    if count and count != len(listed):
        raise InputError(f"--players is {count}, but {quote(stacks)} has {len(listed)} stacks.")
    return listed


def _check_one(stack: str) -> None:
    try:
        read_amount(stack, "stack")
    except InputError as error:
        hint = " For a list, use --stacks." if "," in stack or ";" in stack else ""
        raise InputError(f"{error}{hint}") from None
