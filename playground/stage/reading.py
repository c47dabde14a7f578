"""Words as plain text, with no browser. Numbers are written as in web/ui/words.js."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from playground.formulas.evaluator import Evaluator
from playground.stage.text import Either, Maths, Numeral, OnDevice, Style, Words, subscripted

_MOST_FIXED_DIGITS = 7
"""From 1,000 up, a "fixed" number drops decimals to keep within so many digits."""
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _rounded(size: float, exponent: int) -> Decimal:
    return Decimal(size).quantize(Decimal(1).scaleb(exponent), ROUND_HALF_UP)


def _significant(size: float, digits: int) -> str:
    if size == 0:
        return "0"
    leading = Decimal(size).adjusted()
    if 1e-4 <= size < 1e6:
        return f"{_rounded(size, min(0, leading + 1 - digits)).normalize():f}"
    rounded = _rounded(size, leading + 1 - digits)
    power = rounded.adjusted()
    return f"{rounded.scaleb(-power).normalize():f}×10{str(power).translate(RAISED)}"


def formatted(value: float, digits: int = 3, style: Style = "short") -> str:
    """A number as `text.number` describes it."""
    sign, size = "−" if value < 0 else "", abs(value)
    if not math.isfinite(value):
        return "–" if style != "exact" else "NaN" if math.isnan(value) else f"{sign}inf"
    if style == "whole":
        return f"{sign}{math.floor(size + 0.5):,}"
    if style == "signed":
        return f"{sign or '+'} {_significant(size, digits)}"
    if style == "percent":
        percent = 100 * size
        shown = math.floor(percent * 100) / 100 if 99 < percent < 100 else float(f"{percent:.3g}")
        return f"{sign}{shown:g}%"
    if style == "fixed" and size < 1e6 and (size == 0 or size >= 10 ** (1 - digits)):
        room = _MOST_FIXED_DIGITS - len(str(math.floor(size)))
        return f"{sign}{_rounded(size, -(digits if size < 1000 else min(digits, room))):f}"
    return sign + _significant(size, 3 if style == "fixed" else max(digits, 1))


def parts(words: Words, evaluator: Evaluator, touch: bool = False) -> Iterator[Words]:
    """The strings, numbers and maths on show. A wrapper, such as an offer, comes before its words."""
    if isinstance(words, Either):
        yield from parts(words.options[int(evaluator.value(words.which))], evaluator, touch)
    elif isinstance(words, OnDevice):
        yield from parts(words.touch if touch else words.mouse, evaluator, touch)
    elif isinstance(words, Sequence) and not isinstance(words, str):
        for part in words:
            yield from parts(part, evaluator, touch)
    else:
        yield words
        yield from parts(getattr(words, "words", []), evaluator, touch)


def in_one_line(tree: list[Any]) -> str:
    """MathML as text, such as ½(y−t)²."""
    tag, _, inside = tree
    if isinstance(inside, str):
        return inside
    first, *rest = [*map(in_one_line, inside)] or [""]
    if tag == "mfrac":
        return "½" if [first, *rest] == ["1", "2"] else f"({_grouped(first)}/{_grouped(rest[0])})"
    if tag == "msup":
        return first + (rest[0].translate(RAISED) if rest[0].isdigit() else f"^{_grouped(rest[0])}")
    if tag == "msub":
        return first + (subscripted(rest[0]) if rest[0].isdigit() else f"_{_grouped(rest[0])}")
    return "".join([first, *rest]) if tag != "msqrt" else "√" + _grouped("".join([first, *rest]))


def _grouped(text: str) -> str:
    return text if len(text) == 1 else f"({text})"


def plain(
    words: Words,
    evaluator: Evaluator,
    touch: bool = False,
    maths: Callable[[list[Any]], str] = in_one_line,
) -> str:
    """The words as they read, without their colours."""

    def written(part: Words) -> str:
        if isinstance(part, Numeral):
            value, digits = evaluator.value(part.number).item(), evaluator.value(part.digits).item()
            return formatted(float(value), int(digits), part.style)
        if isinstance(part, Maths):
            return maths(part.math)
        return part if isinstance(part, str) else ""

    return "".join(map(written, parts(words, evaluator, touch))).replace("\xa0", " ").strip()
