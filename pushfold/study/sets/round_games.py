"""How a set's whole rounds group into games: a sweep of depths, an orbit, or one table."""

from dataclasses import dataclass, replace

from pushfold.study.sets.results import NashSeries, SetResults, SetRound
from pushfold.study.sets.setting import Setting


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

        def table(setting: Setting) -> Setting:
            return replace(setting.question, depths=(), simple=False)

        twins = (each for each in results.series if table(each.setting) == table(self.setting))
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
