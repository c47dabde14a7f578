"""What the text in a column stands for: numbers, missing values or labels."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Array
from playground.points import LONGEST_NAME

MOST_LABELS = 1000
"""A column with more distinct texts holds names or remarks, not classes."""

_MISSING = ["", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "#div/0!", "#value!", "#ref!"]
_MISSING += ["#name?", "#num!", "#null!"]
_NO_NUMBER = ["-", "--", "–", "—", ".", "..", "none", "missing"]
"""Missing among numbers, but good labels elsewhere."""

_GAPS = " '’\xa0\u202f"
_NUMBER = {
    mark: (
        f"[-+−]?[$€£]?(([0-9]+|[1-9][0-9]{{0,2}}([{other}{_GAPS}][0-9]{{3}})+)([{mark}][0-9]*)?"
        f"|[{mark}][0-9]+)([eE][-+]?[0-9]+)?([ \xa0]?[%$€£])?"
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class Column:
    """Trimmed cells; which are `missing`; and by decimal mark, which are numbers."""

    cells: pd.Series
    missing: Array
    fits: dict[str, Array]

    @classmethod
    def of(cls, cells: pd.Series) -> "Column":
        """Look at every cell."""
        cells = cells.str.strip()
        point = cells.str.fullmatch(_NUMBER["."]).to_numpy(bool)
        comma = point.copy()
        marked = cells.str.contains(",", regex=False).to_numpy(bool)
        dotted = cells.str.contains(".", regex=False).to_numpy(bool)
        comma[dotted] = False
        # Without a comma, a point fits both ways only if three digits follow it at the end.
        marked = marked | (dotted & (cells.str.slice(-4, -3) == ".").to_numpy(bool))
        comma[marked] = cells[marked].str.fullmatch(_NUMBER[","]).to_numpy(bool)
        missing = ~(point | comma)
        missing[missing] = cells[missing].str.lower().isin(_MISSING).to_numpy()
        return cls(cells, missing, {".": point, ",": comma})

    @property
    def is_number(self) -> Array:
        """Which cells are numbers, with either mark."""
        either: Array = self.fits["."] | self.fits[","]
        return either

    @property
    def is_word(self) -> Array:
        """Which cells hold something that is neither a number nor a way to say that there is none."""
        word: Array = ~(self.is_number | self.missing)
        word[word] = ~self.cells[word].str.lower().isin(_NO_NUMBER).to_numpy()
        return word

    @property
    def lead(self) -> int:
        """How many more cells are numbers with a decimal point than with a decimal comma."""
        return int(self.fits["."].sum() - self.fits[","].sum())

    def is_numeric(self) -> bool:
        """Whether it is numbers, perhaps with slips. In 1, 2, 3+, 3+ the word is a class."""
        numbers, words = self.cells[self.is_number], self.cells[self.is_word]
        return len(numbers) > len(words) and (words[:1000].is_unique or numbers[:1000].nunique() > 10)

    def numbers(self, mark: str) -> Array:
        """The values, with NaN for all else."""
        fits = self.fits[mark]
        plain = self.cells if fits.all() else self.cells[fits]
        if mark == "," or plain.str.contains("[^-+.0-9eE]").any():
            plain = plain.str.replace("−", "-").str.replace(f"[^-+0-9eE{mark}]", "", regex=True)
            plain = plain.str.replace(",", ".")
        values = np.full(len(fits), np.nan)
        values[fits] = plain.astype("float64[pyarrow]").to_numpy(float)
        values[np.isinf(values)] = np.nan
        return values


def labels(cells: pd.Series) -> tuple[pd.Series, dict[str, str]]:
    """Spell each label in its commonest way. The second result maps the others to it."""
    if (
        cells[: 2 * MOST_LABELS].nunique() > MOST_LABELS
        or len(counts := cells.value_counts()) > MOST_LABELS
    ):
        return cells, {}
    usual: dict[str, str] = {}
    spelling = {
        str(text): usual.setdefault(_essence(str(text)), tidy(str(text))) for text in counts.index
    }
    changed = {text: new for text, new in spelling.items() if text != new}
    if changed:
        codes, texts = cells.factorize()
        spelt = pd.array([spelling[text] for text in texts], dtype="str").take(codes, allow_fill=True)
        cells = pd.Series(spelt, index=cells.index)
    return cells, {text: new for text, new in changed.items() if tidy(text) != new}


def tidy(text: str) -> str:
    """A name on one line, of a length that a scene can hold."""
    visible = re.sub(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\u200b\ufeff]", "", text[: 2 * LONGEST_NAME])
    return unicodedata.normalize("NFC", " ".join(visible.split()))[: LONGEST_NAME - 10].strip()


def distinct(names: list[str]) -> list[str]:
    """The names, with a number after each repeat."""
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        free = name
        while free in taken:
            repeats[name] += 1
            free = f"{name} ({repeats[name] + 1})"
        taken[free] = None
    return list(taken)


def _essence(label: str) -> str:
    return unicodedata.normalize("NFKC", tidy(label)).casefold().replace(" ", "").removesuffix(".")
