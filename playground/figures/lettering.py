"""Text as a figure sets it: measured, broken into lines, and written in Plotly's own markup."""

import html
import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TypeAlias

FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
LINE = 1.3
"""Plotly's distance between lines, in type sizes."""

Letter: TypeAlias = tuple[str, tuple[str, ...]]
"""A character, and the tags around it from the outside in: "i", "b", "sub" or "sup"."""
Letters: TypeAlias = tuple[Letter, ...]

_WIDTHS = {
    0.32: "'ijlI ,.·’\xa0\u2009",
    0.42: "/:;\\|-fr!()[]t₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹",
    0.56: '"*J`s“”z⁻ε?L_c',
    0.62: "kvxyγλFTaeoδθ",
    0.64: "$0123456789bdghnpqu{}βημσ",
    0.70: "αφEKPSYABVXZπ",
    0.80: "CRUHN&DGOQ",
    0.86: "w#+<=>^~−×≥≤≈±M",
    1.02: "%m½W…@",
}
"""In type sizes, as measured in whichever of the `FONT` families has the widest letter."""
_WIDTH_OF = {letter: width for width, letters in _WIDTHS.items() for letter in letters}
_TAG_SCALES = {"i": 1.03, "b": 1.18, "sub": 0.7, "sup": 0.7}
_SHRINKING = (1, 0.9, 0.8, 0.7)
"""The shares of its size at which a text is tried, before any of it is left out."""
_SPACE: Letter = (" ", ())


def as_typed(text: str) -> Letters:
    """The letters of a text that holds no maths."""
    return tuple((letter, ()) for letter in text)


def literal(text: str) -> str:
    """Text that Plotly shows as it is. It would read tags, `$maths$` and `%{fields}` in it."""
    escaped = html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
    return escaped.replace("\n", "<br>")


@cache
def _letter_width(letter: Letter) -> float:
    """An accent adds nothing, and a letter that was not measured counts as a wide one."""
    bare = unicodedata.normalize("NFD", letter[0])[0]
    unmeasured = {"Mn": 0, "Ll": 0.75}.get(unicodedata.category(bare), 1.05)
    return _WIDTH_OF.get(bare, unmeasured) * math.prod(_TAG_SCALES[tag] for tag in letter[1])


def width_of(line: Letters) -> float:
    """The width of one line, in type sizes."""
    return sum(map(_letter_width, line))


@dataclass(frozen=True)
class Lettering:
    """Lines of text at a type `size`, in pixels. Unless it `is_whole`, letters were left out."""

    lines: Sequence[Letters]
    size: float
    is_whole: bool = True

    @classmethod
    def of(cls, text: str, size: float) -> "Lettering":
        """A text with the line breaks that it has."""
        return cls([as_typed(line) for line in text.split("\n")], size)

    @property
    def width(self) -> float:
        """The width of the longest line, in pixels."""
        return self.size * max(map(width_of, self.lines), default=0)

    @property
    def height(self) -> float:
        """The height of all the lines, in pixels."""
        return self.size * LINE * len(self.lines)

    @property
    def markup(self) -> str:
        """The text as Plotly takes it."""
        return "<br>".join(map(_markup, self.lines))


def _markup(line: Letters) -> str:
    runs = []
    for tags, letters in groupby(line, key=lambda letter: letter[1]):
        run = literal("".join(character for character, _ in letters))
        for tag in reversed(tags):
            run = f"<{tag}>{run}</{tag}>"
        runs.append(run)
    return "".join(runs)


def fitted(
    texts: Sequence[Letters], size: float, width: float, most_lines: int = 3, height: float = math.inf
) -> list[Lettering]:
    """Texts at one size, each within `width` by `height` pixels.

    They are broken at spaces. If that is not enough they get smaller, and at last lose their middles.
    """
    width = max(width, 1)
    for share in _SHRINKING:
        smaller = max(min(share * size, height / LINE, width / 2), 1)
        room = int(max(1, min(most_lines, height / (LINE * smaller))))
        broken = [Lettering(_broken(text, width / smaller), smaller) for text in texts]
        if all(len(each.lines) <= room and each.width <= width for each in broken):
            return broken
    return [_forced(text, smaller, width / smaller, room) for text in texts]


def _broken(text: Letters, width: float) -> list[Letters]:
    """Lines of whole words, each within `width` type sizes unless it is one word."""
    lines: list[Letters] = []
    for is_space, letters in groupby(text, key=lambda letter: letter[0] in " \t\r\n"):
        if is_space:
            continue
        word = tuple(letters)
        if lines and width_of(longer := (*lines[-1], _SPACE, *word)) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _forced(text: Letters, size: float, width: float, most_lines: int) -> Lettering:
    """Long words are broken too. The last line keeps the end, where like names tend to differ."""
    lines: list[Letters] = []
    rest = _broken(text, math.inf)[0] if _broken(text, math.inf) else ()
    while width_of(rest) > width and len(lines) < most_lines - 1:
        lines.append(_start(_broken(rest, width)[0], width) or rest[:1])
        rest = rest[len(lines[-1]) :]
        rest = rest[1:] if rest[:1] == (_SPACE,) else rest
    if width_of(rest) <= width:
        return Lettering([*lines, rest], size)
    dots = as_typed("…")
    end = _start(rest[::-1], (width - width_of(dots)) * 0.6)[::-1]
    return Lettering([*lines, _start(rest, width - width_of(dots + end)) + dots + end], size, False)


def _start(text: Letters, width: float) -> Letters:
    """As many of the first letters as fit."""
    for count, letter in enumerate(text):
        if (width := width - _letter_width(letter)) < 0:
            return text[:count]
    return text
