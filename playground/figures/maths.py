"""`$maths$` in a title or an axis's name, as italics, subscripts and superscripts.

So it stays text in every saved file, and needs no MathJax and no network.
"""

import re
import unicodedata
from typing import Any

from playground.figures.lettering import Letters, as_typed
from playground.scene import brief
from playground.stage.text import Maths, tex_as_written

_MATHS = re.compile(r"(?<!\\)\$(?!\s)([^$]+)(?<![\s\\])\$(?!\d)")
"""Maths between dollar signs, by Pandoc's rule, so that "from $5 to $10" holds none."""
_RELATIONS = set("=<>≤≥≈≠∈→←↦∝∼≡")
_OPERATIONS = set("+−±×·⋅")
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304", "˙": "\u0307", "→": "\u20d7"}
_SCRIPTS = {"msub": ["sub"], "msup": ["sup"], "msubsup": ["sub", "sup"]}
_LIMITS = {"munder": ["sub"], "mover": ["sup"], "munderover": ["sub", "sup"]}
_THIN_SPACE = as_typed("\u2009")
_UNBROKEN_SPACE = as_typed("\xa0")


class UnreadableMaths(ValueError):
    """Maths that a figure cannot set. The message names it, for whoever typed it."""


def with_maths(text: str) -> Letters:
    r"""The letters of a typed text, in which `\$` is a dollar sign. Raises UnreadableMaths."""
    letters: Letters = ()
    for index, part in enumerate(_MATHS.split(text)):
        letters += _formula(part) if index % 2 else as_typed(part.replace(r"\$", "$"))
    return letters


def _formula(source: str) -> Letters:
    typeset = tex_as_written(source)
    try:
        if isinstance(typeset, Maths):
            return _set(typeset.math, ())
    except ValueError:
        pass
    raise UnreadableMaths(
        f"The maths “{brief(source)}” cannot be set in a figure. Check its commands and its braces."
    )


def _set(tree: list[Any], tags: tuple[str, ...]) -> Letters:
    """A MathML tree on one line. Raises ValueError for what has no such form."""
    kind, attributes, inside = tree
    if isinstance(inside, str):
        return _symbols(kind, attributes, inside, tags)
    if kind in ("mtable", "mroot"):
        raise ValueError(kind)
    if kind == "mspace":
        return _THIN_SPACE
    if kind == "mfrac":
        over, under = (_set(part, tags) for part in inside)
        if (over, under) == ((("1", tags),), (("2", tags),)):
            return (("½", tags),)
        return (*_bracketed(over, tags), ("/", tags), *_bracketed(under, tags))
    if kind == "mover" and str(inside[1][2]) in _ACCENTS:
        base = _set(inside[0], tags)
        return (*base, (_ACCENTS[inside[1][2]], base[-1][1])) if base else ()
    if places := (_SCRIPTS | _LIMITS).get(kind):
        scripts = (_set(part, (*tags, place)) for part, place in zip(inside[1:], places, strict=True))
        return sum(scripts, _set(inside[0], tags))
    row = _row(inside, tags)
    return (("√", tags), *_bracketed(row, tags)) if kind == "msqrt" else row


def _row(parts: list[Any], tags: tuple[str, ...]) -> Letters:
    """With space around relations and operations, except in a script. A leading sign gets none."""
    letters: Letters = ()
    before = "("
    for part in parts:
        sign, own = str(part[2]), _set(part, tags)
        is_between = sign in _OPERATIONS and before not in {*"([,", *_RELATIONS, *_OPERATIONS}
        if (sign in _RELATIONS or is_between) and not tags:
            own = _UNBROKEN_SPACE + own + _UNBROKEN_SPACE
        elif sign == "," or (part[0] != "mtext" and sign.isalpha() and len(sign) > 1):  # as after log
            own += _THIN_SPACE
        letters, before = letters + own, sign
    return letters


def _symbols(kind: str, attributes: dict[str, str], text: str, tags: tuple[str, ...]) -> Letters:
    """Few fonts have Unicode's bold letters for maths, so those become plain letters with a tag."""
    if text.startswith("\\"):
        raise ValueError(text)
    if kind == "mi" and len(text) == 1 and "BOLD" in unicodedata.name(text, ""):
        return ((unicodedata.normalize("NFKC", text), (*tags, "b")),)
    if "bold" in attributes.get("mathvariant", ""):
        tags = (*tags, "b")
    elif "data-italic" in attributes:
        tags = (*tags, "i")
    return tuple((letter, tags) for letter in text.replace(" ", "\xa0"))


def _bracketed(letters: Letters, tags: tuple[str, ...]) -> Letters:
    """In brackets, unless it is one number or one symbol."""
    level = "".join(letter for letter, own in letters if not {"sub", "sup"} & set(own[len(tags) :]))
    if not level:
        raise ValueError("nothing")
    return letters if len(level) == 1 or level.isdigit() else (("(", tags), *letters, (")", tags))
