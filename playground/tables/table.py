"""A table that has been read, with all that was left out or assumed on the way."""

from dataclasses import dataclass

import pandas as pd

from playground.once import once


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by line number, and holds floats and text.

    `slips` has, by numeric column, the cells that held something else and count as missing. `left_out`
    counts rows by reason. `unnamed` columns got their names from their places.
    """

    frame: pd.DataFrame
    slips: dict[str, pd.Series]
    left_out: dict[str, int]
    notes: list[str]
    unnamed: frozenset[str] = frozenset()
    sheets: tuple[str, ...] = ()

    @once
    def numeric(self) -> list[str]:
        """The names of the columns of numbers."""
        return [str(name) for name, kind in self.frame.dtypes.items() if kind.kind == "f"]


def counted(count: int, thing: str) -> str:
    """As in "1 row" and "2,000 rows"."""
    return f"{count:,} {thing}" + "s" * (count != 1)


def on_line(lines: pd.Index) -> str:
    """Where to look, for the end of a reason."""
    return f"({'first on ' * (len(lines) > 1)}line {lines[0]:,})"
