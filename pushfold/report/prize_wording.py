"""Prizes and bounties, as a page or the viewer says them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pushfold.amounts import figure
from pushfold.future.schedule import Schedule
from pushfold.notes import sentences
from pushfold.spot.lines import joined
from pushfold.spot.payoffs.bounties import KnockoutBonus, MysteryBounties, WithHeads
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs, as_they_stand, layers
from pushfold.spot.payoffs.typical import TypicalPrizes
from pushfold.study.sets.setting import Setting

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def stakes_label(payoffs: Payoffs) -> str:
    """For a subtitle: without each seat's bounty, or a long run of prizes."""
    models = layers(payoffs)
    if not isinstance(icm := models.get("prizes"), IcmPayoffs):
        return "bounties" * ("bounties" in models)
    ahead = payoffs.ahead if isinstance(payoffs, Schedule) else ""
    return ", ".join(filter(None, (icm.listing(3), "bounties" * ("bounties" in models), ahead)))


def page_label(setting: Setting) -> str:
    """A setting's label, for a page that shows its stacks."""
    return ", ".join(replace(setting, stacks=None).label_parts(stakes_label(setting.payoffs)))


def stakes_sentences(
    payoffs: Payoffs, positions: Sequence[str] = (), starting_bounty: float | None = None
) -> str:
    """With no `positions`, the page shows each seat's bounty elsewhere."""
    return sentences(*stakes_by_sentence(payoffs, positions, starting_bounty, ()))


def stakes_by_sentence(
    payoffs: Payoffs, positions: Sequence[str], unit: float | None, beside: Sequence[Payoffs]
) -> Iterator[str]:
    """Of the payoffs `beside` it, any that differ only in the bounties are told with it."""
    for model in layers(payoffs).values():
        if isinstance(model, IcmPayoffs):
            yield from _prizes(model)
        elif isinstance(model, MysteryBounties):
            yield model.sentence
        elif isinstance(model, WithHeads):
            yield from _bounties(model, positions, unit, beside)
        elif isinstance(model, Schedule):
            yield model.sentence


def heads(payoffs: Payoffs, starting_bounty: float | None) -> list[str]:
    """Each seat's bounty, such as `40`, or in starting bounties `4x`. Empty if there are none."""
    if not isinstance(now := as_they_stand(payoffs), WithHeads):
        return []
    return [_sized(now, head, starting_bounty) for head in now.heads]


def _sized(model: WithHeads, bounty: float, starting_bounty: float | None) -> str:
    unit = " bb" * (isinstance(model, KnockoutBonus) and not model.blind)
    return f"{bounty / starting_bounty:.3g}x" if starting_bounty else figure(bounty) + unit


def _prizes(icm: IcmPayoffs) -> list[str]:
    prizes = [figure(prize) for prize in icm.payouts if prize]
    listed = f"from {prizes[0]} down to {prizes[-1]}"
    if len(prizes) <= len(_PLACES):
        listed = joined(
            [f"{prize} for {place}" for prize, place in zip(prizes, _PLACES, strict=False)]
        )
    paid = f"{icm.places_paid:,} {'is' if icm.places_paid == 1 else 'are'} paid"
    field = icm.field.describe(icm.seats) if icm.field else f"{icm.seats} players left."
    said = [field, f"{paid}{', and the prizes left are' if any(icm.paid_out) else ':'} {listed}."]
    return [*said, icm.sentence] if isinstance(icm, TypicalPrizes) else said


def _bounties(
    model: WithHeads, positions: Sequence[str], unit: float | None, beside: Sequence[Payoffs]
) -> list[str]:
    said, in_unit = [], partial(_sized, model, starting_bounty=unit)
    if unit:
        said.append("A bounty of 2x is two starting bounties.")
    if positions:
        alike = [
            other.heads
            for other in map(as_they_stand, (model, *beside))
            if isinstance(other, WithHeads) and replace(other, heads=model.heads) == model
        ]
        by_seat = [
            " to ".join(dict.fromkeys(map(in_unit, (min(own), max(own)))))
            for own in zip(*alike, strict=True)
        ]
        [(usual, count)] = Counter(by_seat).most_common(1)
        seats = zip(positions, by_seat, strict=True)
        own = [f"{head} on {name}" for name, head in seats if count < 2 or head != usual]
        rest = f"{usual} on {'the others' if own else 'each seat'}"
        said.append(f"The bounty is {joined(own + [rest] * (count > 1))}.")
    if isinstance(model, KnockoutBonus):
        return [*said, *filter(None, [model.pricing])]
    field = f", and the mean at other tables is {in_unit(model.field_bounty)}"
    return [
        *said,
        f"A knockout pays {100 * model.cash:.4g}% at once{field * bool(model.simpler.field)}.",
    ]
