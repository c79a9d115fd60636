"""Results files of version 2, which had the former names of the seats."""

from dataclasses import replace

from pushfold.study.sets.former_seats import todays_words
from pushfold.study.sets.results import NashSeries, SetResults
from pushfold.study.sets.setting import Pool


def with_todays_positions(results: SetResults) -> SetResults:
    series, spots = (tuple(map(_renamed, group)) for group in (results.series, results.spots))
    return replace(results, series=series, spots=spots)


def _renamed(series: NashSeries) -> NashSeries:
    positions, pool = series.setting.positions, series.setting.pool
    pool = Pool(
        tuple((replace(decision, positions=positions), hands) for decision, hands in pool.locks),
        pool.call_scale,
        todays_words(pool.label, positions),
        todays_words(pool.description, positions),
    )
    return replace(
        series,
        setting=replace(series.setting, pool=pool),
        decisions=tuple(replace(decision, positions=positions) for decision in series.decisions),
    )
