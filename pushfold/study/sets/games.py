"""How a set's series and rounds group into games and their variants, for menus and for books."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from pushfold.study.sets.former_seats import former_words
from pushfold.study.sets.results import NashSeries, SetResults, SetRound
from pushfold.study.sets.setting import Setting


@dataclass(frozen=True)
class Variant:
    name: str  # what tells it from the game's others, the ante aside; empty if nothing else does
    former_name: str  # the same in an address from before the seats were renamed
    series: NashSeries

    @property
    def ante(self) -> str:
        return self.series.blinds.antes_text


@dataclass(frozen=True)
class GameVariants:
    """No two of its variants have both the same name and the same ante."""

    name: str  # the set's, and what tells it from the set's other games
    variants: tuple[Variant, ...]


def games_of(results: SetResults) -> list[GameVariants]:
    """Every series and then every table of unequal stacks, in the order of the set's file."""
    everything = (*results.series, *results.spots)
    by_traits: dict[str, list[NashSeries]] = {}
    for traits, series in zip(_differences(everything, _game_traits), everything, strict=True):
        by_traits.setdefault(", ".join(filter(None, (results.name, traits))), []).append(series)
    games: dict[str, list[Variant]] = {}
    for name, group in by_traits.items():
        seen: Counter[tuple[str, str]] = Counter()
        names = (_differences(group, traits) for traits in (_variant_traits, _former_traits))
        for variant in map(Variant, *names, group):
            seen[variant.name, variant.ante] += 1
            repeat = seen[variant.name, variant.ante]
            games.setdefault(f"{name} ({repeat})" if repeat > 1 else name, []).append(variant)
    return [GameVariants(name, tuple(variants)) for name, variants in games.items()]


def _game_traits(setting: Setting) -> tuple[str, ...]:
    if setting.stacks:
        return setting.name, "", "", "" if setting.name else "spots"
    seats = f"{setting.players} seats" + ("" if setting.has_small_blind else ", no small blind")
    payoffs = "" if setting.variant else setting.payoffs_text or "chips"
    return setting.name, seats, payoffs, setting.stacks_text


def _variant_traits(setting: Setting) -> tuple[str, ...]:
    spot = ("", "", "")  # a sweep has these in its game's name
    if setting.stacks:
        dead = "" if setting.has_small_blind else "no small blind"
        spot = (setting.stacks_text, dead, setting.payoffs_text or "chips")
    pool = "" if setting.variant else setting.opponents.label or "equilibrium"
    return setting.variant, *spot, setting.opening_text, pool


def _former_traits(setting: Setting) -> tuple[str, ...]:
    *rest, opening, pool = _variant_traits(setting)
    opener, space, did = opening.partition(" ")
    opener, pool = (former_words(words, setting.positions) for words in (opener, pool))
    return *rest, opener + space + did, pool


def _differences(
    group: Sequence[NashSeries], traits_of: Callable[[Setting], tuple[str, ...]]
) -> list[str]:
    return differences(traits_of(series.setting) for series in group)


def differences(each: Iterable[tuple[str, ...]]) -> list[str]:
    """A phone's menu is narrow, so a name says only which traits tell it from the others."""
    traits = list(each)
    differs = [len(set(values)) > 1 for values in zip(*traits, strict=True)]
    return [", ".join(filter(None, compress(own, differs))) for own in traits]


@dataclass(frozen=True, eq=False)
class RoundGame:
    rounds: tuple[SetRound, ...]

    @property
    def setting(self) -> Setting:
        return self.rounds[0].place.setting

    @property
    def is_orbit(self) -> bool:
        return self.rounds[0].place.hand is not None

    @property
    def by_opener(self) -> bool:
        return self.rounds[0].place.by_opener

    @property
    def is_plain(self) -> bool:
        """Whether nothing was given, and every action is allowed."""
        first = self.rounds[0]
        return not (first.start or first.habits or first.all_in_or_fold)

    def series_in(self, results: SetResults) -> NashSeries | None:
        """The same sweep of equal stacks, played all-in or fold."""
        twins = (each for each in results.series if each.setting.game == self.setting.game)
        return next(twins, None) if self.is_plain and not self.is_orbit else None


def round_games(results: SetResults) -> list[RoundGame]:
    """In the order of the set's file."""
    games: list[list[SetRound]] = []
    for each in results.rounds:
        if not games or not _continues(games[-1], each):
            games.append([])
        games[-1].append(each)
    return [RoundGame(tuple(rounds)) for rounds in games]


def _continues(game: list[SetRound], each: SetRound) -> bool:
    place, first = each.place, game[0].place
    if any(other.place == place for other in game) or (first.hand is None) != (place.hand is None):
        return False
    if place.hand is None:
        return replace(first, depth=place.depth) == place
    return replace(first, hand=place.hand) == place
