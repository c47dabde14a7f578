"""A table that has been read, with all that was left out or assumed on the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import pandas as pd

from core.arrays import Array
from core.once import once
from playground.tables.dates import formats_of, readings_of
from playground.tables.labels import Labels


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by line number, and holds floats and text.

    `slips` has, by numeric column, the cells that held something else and count as missing. `left_out`
    counts rows by reason. `unnamed` columns got their names from their places. `labels` has the
    columns in which a word could be read in two ways, and `assumed` what was assumed about a column of
    numbers. `target` is the column that the file's format names as such.
    """

    frame: pd.DataFrame
    slips: dict[str, pd.Series]
    left_out: dict[str, int]
    notes: list[str]
    unnamed: frozenset[str] = frozenset()
    sheets: tuple[str, ...] = ()
    labels: dict[str, Labels] = field(default_factory=dict)
    assumed: dict[str, list[str]] = field(default_factory=dict)
    target: str | None = None
    _dates: dict[str, dict[bool | None, Array]] = field(default_factory=dict, init=False)

    @once
    def numeric(self) -> list[str]:
        """The names of the columns of numbers."""
        return [str(name) for name, kind in self.frame.dtypes.items() if kind.kind == "f"]

    @once
    def date_formats(self) -> dict[str, list[str]]:
        """The columns whose text is dates, each with the formats that it may have."""
        texts = [str(name) for name in self.frame if name not in self.numeric]
        return {name: formats for name in texts if (formats := formats_of(self.frame[name]))}

    def dates(self, name: str) -> dict[bool | None, Array]:
        """A column's dates, by whether the day comes first, or under None if the cells settle that."""
        if name not in self._dates:
            self._dates[name] = readings_of(self.frame[name], self.date_formats[name])
        return self._dates[name]

    def guesses(self, name: str) -> list[str]:
        """A sentence for each guess that was made about a column's cells."""
        labels = self.labels[name].account(name) if name in self.labels else []
        return labels + self.assumed.get(name, [])

    def relabelled(self, name: str, missing: Iterable[str], merged: Iterable[str]) -> "Table":
        """Overrule the guesses about one of `labels`: just these words are missing, or are merged."""
        old = self.labels[name]
        new = replace(old, missing=tuple(missing), merged=tuple(merged))
        if (set(new.missing), set(new.merged)) == (set(old.missing), set(old.merged)):
            return self
        frame, stale = self.frame.copy(deep=False), set(old.account(name))
        frame[name] = new.cells()
        return replace(
            self,
            frame=frame,
            slips={other: cells for other, cells in self.slips.items() if other != name},
            notes=[note for note in self.notes if note not in stale],
            labels=self.labels | {name: new},
        )


def on_line(lines: pd.Index) -> str:
    """Where to look, for the end of a reason."""
    return f"({'first on ' if len(lines) > 1 else ''}{lines.name or 'line'} {lines[0]:,})"
