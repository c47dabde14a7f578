"""A column as a feature. Numbers stay as they are, and dates or two words become numbers."""

from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd

from core.arrays import Array
from playground.opening.classes import in_order
from playground.scene import brief, counted
from playground.scene.points import Ticks
from playground.tables import Table, TableError
from playground.tables.table import on_line

FEWEST_YEARS = 5
"""Dates that span so many years are counted in years, and others in days."""
MOST_TICKS = 5
_LONGEST_TICK = 16
_SPACINGS = {
    "%H:%M": ("1min", "2min", "5min", "10min", "30min", "1h", "2h", "3h", "6h"),
    "%d %b": ("1D", "2D", "4D", "7D", "14D"),
    "%b %Y": ("MS", "2MS", "QS", "2QS", "YS"),
}
"""How ticks are written, with the pandas frequencies at which they are so written."""
_DAY = np.timedelta64(1, "D")
_WHAT_SERVES = "A feature needs numbers, dates, or exactly two words such as Yes and No."


@dataclass(frozen=True)
class CodedColumn:
    """The `title` of its axis says how dates or words became these `values`, and `ticks` show it."""

    values: Array
    title: str
    ticks: Ticks = ()


def can_be_feature(table: Table, name: str) -> bool:
    """Whether a column holds numbers, dates or exactly two words."""
    return name in table.numeric or name in table.date_formats or table.frame[name].nunique() == 2


def require_features(table: Table, names: tuple[str, ...], target: str) -> None:
    """Raise a TableError if one of these columns cannot be a feature, or if no column can."""
    for name in names:
        if not can_be_feature(table, name):
            raise TableError(f"{_what_it_holds(table, name)}. {_WHAT_SERVES}")
    others = [str(name) for name in table.frame if name != target]
    if others and not names and not any(can_be_feature(table, name) for name in others):
        causes = [_what_it_holds(table, name) for name in others[:3]]
        if len(others) > 3:
            causes.append(f"and the rest are text too ({counted(len(others) - 3, 'column')})")
        raise TableError(
            f"No column but the target can be a feature: {'; '.join(causes)}. {_WHAT_SERVES}"
        )


def _what_it_holds(table: Table, name: str) -> str:
    return f"“{brief(name)}” is text, with {counted(table.frame[name].nunique(), 'different value')}"


def doubt_about(table: Table, name: str) -> str | None:
    """A sentence, if a column's dates can be read with the day first and with the month first."""
    if name not in table.date_formats or None in (readings := table.dates(name)):
        return None
    one, other = readings[True], readings[False]
    either = (one != other) & ~np.isnat(one) & ~np.isnat(other)
    if not either.any():
        return f"“{brief(name)}” has dates with the day first, and others with the month first."
    row = int(either.argmax())
    cell, line = table.frame[name].iloc[row], on_line(table.frame.index[[row]])
    return (
        f"“{brief(cell)}” in “{brief(name)}” {line} "
        f"could be {_written(one[row], '%d %B')} or {_written(other[row], '%d %B')}."
    )


def short_years(table: Table, name: str, day_first: bool | None) -> list[str]:
    """A sentence that shows how a column's dates are read, if their years have two digits."""
    if not any("%y" in form for form in table.date_formats.get(name, ())):
        return []
    dates = dates_of(table, name, day_first)
    row = int(np.isnat(dates).argmin())
    cell = brief(table.frame[name].iloc[row])
    return [f"In “{brief(name)}”, “{cell}” is read as {_written(dates[row], '%d %B %Y')}."]


def dates_of(table: Table, name: str, day_first: bool | None) -> Array:
    """A column's dates, with NaT for other cells. A TableError asks for `day_first` if it is needed."""
    readings = table.dates(name)
    if None in readings:
        return readings[None]
    if day_first is None:
        raise TableError(f"{doubt_about(table, name)} Choose whether the day or the month comes first.")
    return readings[day_first]


def feature_of(table: Table, name: str, rows: Array, day_first: bool | None) -> CodedColumn:
    """The feature for these rows, none of which is missing in the column."""
    cells = table.frame[name]
    if name in table.numeric:
        return CodedColumn(cells.to_numpy(float)[rows], name)
    if name in table.date_formats:
        return _of_dates(name[:150], dates_of(table, name, day_first)[rows])
    low, high = cast(list[str], in_order(cells.dropna().unique().tolist()))
    title = f"{name[:100]} (0 = {brief(low)}, 1 = {brief(high)})"
    ticks = ((0.0, _shortened(low)), (1.0, _shortened(high)))
    return CodedColumn((cells.iloc[rows] == high).to_numpy(float), title, ticks)


def _shortened(word: str) -> str:
    """With both its ends, since two long labels often begin alike."""
    return word if len(word) <= _LONGEST_TICK else f"{word[:8]}…{word[-7:]}"


def _of_dates(name: str, dates: Array) -> CodedColumn:
    """In years, where 1960.5 is the middle of 1960, or else in days from the first date."""
    if not len(dates):
        return CodedColumn(np.zeros(0), name)
    first, last = dates.min().astype("datetime64[D]"), dates.max()
    if last - first >= FEWEST_YEARS * 365 * _DAY:
        years = dates.astype("datetime64[Y]")
        start, end = (year.astype(dates.dtype) for year in (years, years + 1))
        in_years = 1970 + years.astype(int) + (dates - start) / (end - start)
        return CodedColumn(in_years, f"{name} (in years)")
    title = f"{name} (days since {_written(first, '%d %b %Y')})"
    ticks = tuple((float((at - first) / _DAY), text) for at, text in _calendar(dates))
    return CodedColumn((dates - first) / _DAY, title, ticks)


def _calendar(dates: Array) -> list[tuple[np.datetime64, str]]:
    """A few round times among these dates, each with its text."""
    first, last = pd.Timestamp(dates.min()), pd.Timestamp(dates.max())
    has_times = bool((dates != dates.astype("datetime64[D]")).any())
    for form, spacings in _SPACINGS.items():
        is_clock = form == "%H:%M"
        for spacing in spacings if has_times or not is_clock else ():
            start = first.ceil(spacing if is_clock else "D")
            times = pd.date_range(start, periods=MOST_TICKS + 1, freq=spacing, unit="s")
            if times[-1] > last:
                return [(at, _written(at, form)) for at in times[times <= last].to_numpy()]
    return []


def _written(date: np.datetime64, form: str) -> str:
    text = pd.Timestamp(date).strftime(form)
    return text.removeprefix("0") if form.startswith("%d") else text
