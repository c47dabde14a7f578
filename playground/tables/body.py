"""The rows below the header: which are data, and what their columns hold."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from core.arrays import Array
from playground.scene import brief, counted
from playground.scene.settings import MAX_CLASSES
from playground.tables.cells import (
    BLANK,
    COMMA,
    DASH,
    DECLARED,
    MAYBE_COMMA,
    MAYBE_POINT,
    MISSING,
    POINT,
    WHOLE,
    WORD,
    Vocabulary,
)
from playground.tables.header import Header
from playground.tables.labels import Labels
from playground.tables.limits import MAX_CELLS, MAX_LINES, TableError, require_at_most
from playground.tables.names import MOST_LABELS, distinct
from playground.tables.table import Table, on_line

_CELLS_AT_ONCE = 100_000
_LABELS_LOOKED_AT = 50 * MOST_LABELS
"""Only hundreds of columns of remarks use this up."""
_MEASURE = re.compile(r"[-−]?\d[\d.,]*\s[^\d\s]{1,5}")
_SUMMARY = r"(grand |sub)?totals?:?|sum:?|summe|gesamt|average:?|mean:?"


@dataclass(frozen=True)
class Body:
    """`codes` is (rows, columns) of places in `words`. `lengths` counts each row's own cells.

    `remarks` counts the rows that have something written beside the table.
    """

    header: Header
    words: Vocabulary
    codes: Array
    lengths: Array
    remarks: int

    @classmethod
    def of(cls, rows: Iterator[list[str]], header: Header) -> "Body":
        """Take in the rows, a block at a time, so that memory holds few Python strings."""
        width, total, known, remarks = len(header.names), 0, 0, 0
        parts, codes = [], []
        lengths = array("i")
        while True:
            cells: list[str] = []
            for row in islice(rows, _CELLS_AT_ONCE // width):
                if (size := len(row)) != width:
                    require_at_most(total := total + max(0, size - width - 1), MAX_CELLS, "cells")
                    more = bool("".join(row[width:]).strip())
                    remarks += more and size in header.beside
                    size = size if more and size not in header.beside else min(size, width)
                    row = (row + [""] * width)[:width]
                cells += row
                lengths.append(size)
            if not cells:
                break
            require_at_most(total := total + len(cells), MAX_CELLS, "cells")
            require_at_most(len(lengths), MAX_LINES, "lines")
            part, places = Vocabulary.of(cells)
            parts.append(part)
            codes.append(places + known)
            known += len(part.kinds)
        if not parts:
            raise TableError("This table has a header but no rows.")
        grid = np.concatenate(codes).reshape(-1, width)
        codes.clear()
        pa.default_memory_pool().release_unused()  # or Arrow keeps all that it has ever needed
        words = Vocabulary.joined(parts)
        parts.clear()
        pa.default_memory_pool().release_unused()
        return cls(header, words, grid, np.asarray(lengths), remarks)

    def without(self, missing: tuple[str, ...]) -> "Body":
        """With more texts that stand for a missing value."""
        return replace(self, words=self.words.without(missing))

    def table(self, separator: str | None, decimal: str | None) -> Table:
        """Typed columns. A `decimal` mark of None is worked out."""
        numeric = np.array([self._is_numeric(k) for k in range(self.codes.shape[1])])
        kept, left_out = self._sort_rows(numeric, aligned=separator == " ")
        if not kept.any():
            raise TableError("No row of this table holds data.")
        lines, codes = self._lines(kept), self.codes if kept.all() else self.codes[kept]
        kinds, given = self.words.kinds[codes], self.header.names
        leads = numeric * ((kinds == POINT).sum(axis=0) - (kinds == COMMA).sum(axis=0))
        used = [k for k, name in enumerate(given) if name or (kinds[:, k] > MISSING).any()]
        names = distinct([given[k] or f"column {place}" for place, k in enumerate(used, 1)])

        def texts(k: int, rows: Array | slice) -> pd.Series:
            return self.words.texts.iloc[codes[rows, k]].set_axis(lines[rows])

        columns, slips, notes, labels, assumed = {}, {}, [], {}, {}
        percent = self.words.texts.str.endswith(("%", "％")).to_numpy(bool)
        allowance = _LABELS_LOOKED_AT
        for name, k in zip(names, used, strict=True):
            if not numeric[k]:
                cells = texts(k, np.s_[:]).mask(kinds[:, k] <= DECLARED)
                if (variety := cells.nunique()) > min(MOST_LABELS, allowance):
                    columns[name] = cells.mask(kinds[:, k] == MISSING)
                else:
                    allowance -= variety
                    read = Labels.of(cells)
                    read = read if k in self.header.labelled else read.guessed()
                    columns[name] = read.cells()
                    if read.gaps or read.alike:
                        labels[name] = read
                        notes += read.account(name)[:3]
                if _MEASURE.fullmatch(first := self.words.texts.iloc[codes[0, k]]):
                    notes.append(
                        f"“{brief(name)}” is read as text, for cells such as “{brief(first)}”. "
                        "To use it as numbers, move the unit to the header."
                    )
                continue
            # Go by the column's own cells, or else by the other columns'.
            lead = leads[k] or leads.sum()
            mark = decimal or ("." if lead > 0 else "," if lead < 0 else None)
            if not mark and len(doubtful := np.flatnonzero(kinds[:, k] >= MAYBE_POINT)):
                mark = _mark_by_custom(name, texts(k, doubtful), separator)
            values = self.words.numbers(codes[:, k], mark or ".")
            columns[name] = pd.Series(values, lines, copy=False)
            if (slipped := np.isnan(values) & (kinds[:, k] > DASH)).any():
                slips[name] = texts(k, slipped)
            if mark == "," and np.isin(kinds[:, k], (COMMA, MAYBE_COMMA)).any():
                notes.append("Commas in numbers are read as decimal marks.")
            gaps = tuple(texts(k, np.isin(kinds[:, k], (MISSING, DASH))).unique().tolist())
            if gaps and name not in slips and columns[name].iloc[:1000].nunique() <= MAX_CLASSES:
                # 0, 1 and "none" may be three classes.
                cells = texts(k, np.s_[:]).mask(kinds[:, k] <= DECLARED)
                if cells.nunique() <= MOST_LABELS:
                    labels[name], gaps = replace(Labels.of(cells, gaps), missing=gaps), ()
            assumed[name] = [f"In “{brief(name)}”, “{brief(gap)}” counts as missing." for gap in gaps]
            if percent[codes[~np.isnan(values), k]].any():
                assumed[name].append(f"“{brief(name)}” is in per cent: 12% is read as 12.")
                notes.append(assumed[name][-1])
        unnamed = frozenset(name for name, k in zip(names, used, strict=True) if not given[k])
        notes = [*dict.fromkeys(notes)]
        notes.sort(key=lambda note: note.startswith(("In “", "“")))  # those on the whole table first
        if self.remarks:
            notes.insert(0, f"Cells beside the table are ignored, in {counted(self.remarks, 'row')}.")
        frame = pd.DataFrame(columns, copy=False)
        return Table(frame, slips, left_out, notes[:5], unnamed, labels=labels, assumed=assumed)

    def _is_numeric(self, k: int) -> bool:
        column = self.codes[:, k]
        if k in self.header.labelled and np.isin(self.words.kinds[column], (MISSING, DASH, WORD)).any():
            return False
        return self.words.is_numeric(column)

    def _lines(self, rows: Array) -> pd.Index:
        return pd.Index(np.flatnonzero(rows) + self.header.start + 1, name=self.header.unit)

    def _sort_rows(self, numeric: Array, aligned: bool) -> tuple[Array, dict[str, int]]:
        """Which rows are data, and a count of the others by reason. Blank ones need no reason."""
        kinds, width = self.words.kinds[self.codes], len(numeric)
        filled = (kinds != BLANK).sum(axis=1, dtype=np.int16)
        numberless = (kinds[:, numeric] < WHOLE).all(axis=1)
        worded = (kinds[:, numeric] == WORD).any(axis=1) | (self.lengths == 1)
        ruled = ((kinds == DASH) | (kinds == BLANK)).all(axis=1)
        faults = {
            "more cells than the table has columns": self.lengths > width,
            "text in place of numbers": numberless & (worded | ruled),
            "too few cells to tell which is missing": aligned & (filled < width),
            "a total or an average of other rows": self._summaries(np.flatnonzero(filled)[-3:]),
        }
        kept, left_out = (filled > 0) | (self.lengths > width), {}
        for reason, rows in faults.items():
            if len(lines := self._lines(rows & kept)):
                left_out[f"{reason} {on_line(lines)}"] = len(lines)
            kept &= ~rows
        return kept, left_out

    def _summaries(self, last: Array) -> Array:
        """Rows at the end that begin with a word like "Total", unless other rows have it as a label."""
        found = np.zeros(len(self.codes), bool)
        for column in self.codes.T[: 0 if self.header.exact else 3]:
            ends = self.words.texts.iloc[column[last]].set_axis(last)
            for row, word in ends[ends.str.lower().str.fullmatch(_SUMMARY)].items():
                found[int(str(row))] |= (self.words.texts.iloc[column] == word).sum() == 1
        return found


def _mark_by_custom(name: str, doubtful: pd.Series, separator: str | None) -> str:
    """For numbers like 1,234 with no others to go by. Semicolons come with decimal commas."""
    usual, other = (",", ".") if separator == ";" else (".", ",")
    odd = doubtful[doubtful.str.contains(other, regex=False)]
    if odd.empty:
        return usual
    raise TableError(
        f"“{brief(odd.iloc[0])}” in “{brief(name)}” {on_line(odd.index[:1])} could have decimals or "
        "thousands. Choose the decimal mark under “How the file is read”."
    )
