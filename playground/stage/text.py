"""Text with typeset maths and live numbers. A plain string is always shown as it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal, TypeAlias
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from core.arrays import LiveArray
from playground.formulas.formula import Live
from playground.scene.kinds import Field
from playground.scene.notation import DEFAULT, Notation, marked_tex

Style = Literal["short", "fixed", "whole", "percent", "signed", "exact"]


@dataclass(frozen=True, eq=False)
class Numeral:
    """A number, live or not. See `number`."""

    kind: ClassVar = "number"
    number: Live
    digits: Live
    style: Style


@dataclass(frozen=True, eq=False)
class Either:
    """The option whose index is `which`, live. For a condition, the first is for false."""

    kind: ClassVar = "either"
    which: Live
    options: Sequence["Words"]


@dataclass(frozen=True, eq=False)
class Toned:
    """Words that are "strong", or in one of the theme's colours."""

    kind: ClassVar = "toned"
    tone: str
    words: "Words"


@dataclass(frozen=True, eq=False)
class Tagged:
    """Words that tests and style sheets can find."""

    kind: ClassVar = "tagged"
    testid: str
    words: "Words"


@dataclass(frozen=True, eq=False)
class Maths:
    """MathML, as [tag, attributes, text or children]."""

    kind: ClassVar = "maths"
    for_figures: ClassVar = ("source",)
    math: list[Any]
    source: str = ""
    """Its LaTeX with marks, if it has letters that follow the notation."""


@dataclass(frozen=True, eq=False)
class Offer:
    """Words to click, which make `changes` to the settings."""

    kind: ClassVar = "offer"
    words: "Words"
    changes: Mapping[Field[Any], object]


@dataclass(frozen=True, eq=False)
class Steady:
    """A paragraph that takes the room of its longest reading, so that nothing moves as it changes."""

    kind: ClassVar = "steady"
    words: "Words"


@dataclass(frozen=True, eq=False)
class OnDevice:
    """Words for someone with a `mouse` and a keyboard, and others for a `touch` screen."""

    kind: ClassVar = "device"
    mouse: "Words"
    touch: "Words"


@dataclass(frozen=True, eq=False)
class ByProgress:
    """`words`, until the person has been `shown` a solution of a `goal`, or has `solved` it."""

    kind: ClassVar = "progress"
    goal: str
    words: "Words"
    shown: "Words"
    solved: "Words"


class AsWritten(list["Words"]):
    """A person's own words, which no notation changes."""


_Chosen: TypeAlias = Either | OnDevice | ByProgress
Words: TypeAlias = str | Numeral | _Chosen | Toned | Tagged | Maths | Offer | Steady | Sequence["Words"]

CLICK, POINT_AT = OnDevice("Click", "Tap"), OnDevice("Point at", "Tap")

_MARKUP = re.compile(
    r"""( \\\$
        | \$\$ [^$]+ \$\$
        | \$ (?!\s) (?: \\. | [^$\\] )+ (?<!\s) \$ (?!\d)
        | \*\* .+? \*\*
        | \{\} )""",
    re.VERBOSE,
)
_MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_MATH_ATTRIBUTES = {"mathvariant", "stretchy", "accent", "displaystyle", "width", "lspace", "rspace"}


def say(template: str, *inserts: Words) -> list[Words]:
    """Typeset `$maths$`, embolden `**words**`, and put one insert at each `{}` outside those.

    Dollar signs follow Pandoc's rule. Maths has no space just inside its signs and no digit just after
    them, so "$5 or $10" is text. `$$maths$$` is maths too, and a backslash before a sign keeps it.

    Text from a file or a link belongs in `inserts`, never in the template.
    """
    rest = iter(inserts)
    parts: list[Words] = []
    for index, piece in enumerate(_MARKUP.split(template)):
        if index % 2 == 0:
            parts.append(piece)
        elif piece == "{}":
            parts.append(next(rest, piece))
        elif piece[0] == "$":
            signs = 2 if piece.startswith("$$") else 1
            parts.append(tex(piece[signs:-signs]))
        else:
            parts.append("$" if piece == r"\$" else Toned("strong", say(piece[2:-2])))
    return parts


def in_letters(template: str, notation: Notation) -> str:
    """A template of the app's, as a person would write it in a notation."""

    def maths(found: re.Match[str]) -> str:
        return notation.spell_tex(found[0] if notation is DEFAULT else marked_tex(found[0]))

    return notation.spell(re.sub(r"\$[^$]+\$", maths, template))


def subscripted(name: str) -> str:
    """A name with its digits lowered, as in w₁."""
    return name.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def number(value: Live, digits: Live = 3, style: Style = "short") -> Numeral:
    """A number, live or not.

    "short" keeps `digits` significant digits and "fixed" that many decimals; "signed" is "short" as
    a term of a sum, "+ 2" or "− 2". A number that is not finite shows as a dash, except under
    "exact", which is "short" but spells out inf and NaN. If a printed result is worked out from the
    number, take its `digits` from `core.digits`.
    """
    return Numeral(value, digits, style)


def vector(values: LiveArray, size: int, digits: Live = 3) -> Words:
    """Numbers in brackets, live or not; one number stands bare."""
    parts: list[Words] = [[", " if j else "", number(values[j], digits)] for j in range(size)]
    return ["(", parts, ")"] if size > 1 else parts


def either(which: Live, *options: Words) -> Either:
    """An `Either`."""
    return Either(which, options)


@lru_cache(maxsize=1024)
def tex(source: str) -> Words:
    """The app's own LaTeX, written in the default letters. They will follow the notation."""
    marks = marked_tex(source)
    typeset = tex_in(marks, DEFAULT) if "‹" in source else tex_as_written(source)
    return Maths(typeset.math, marks) if isinstance(typeset, Maths) and "‹" in marks else typeset


@lru_cache(maxsize=1024)
def tex_in(marks: str, notation: Notation) -> Words:
    """LaTeX that has marks, typeset in a notation's letters."""
    return tex_as_written(notation.spell_tex(marks))


@lru_cache(maxsize=1024)
def tex_as_written(source: str) -> Words:
    """LaTeX as a tree of harmless MathML; as its own source if it cannot be typeset."""
    if re.search(r"\\(def|new|renew|Declare)", source):  # macros can expand without bound
        return f"${source}$"
    try:
        return Maths(_tree(convert_to_element(source)))
    except Exception:  # the converter has an unrelated exception class for each mistake
        return f"${source}$"


def _tree(element: Element) -> list[Any]:
    tag = element.tag if element.tag in _MATH_TAGS else "mrow"
    attributes = {name: value for name, value in element.attrib.items() if name in _MATH_ATTRIBUTES}
    text = re.sub(r"&#x([0-9A-Fa-f]+);", lambda code: chr(int(code[1], 16)), element.text or "")
    if text in ("(", ")", "[", "]", "|", "‖"):
        attributes |= {"stretchy": "false", "lspace": "0", "rspace": "0"}
    if tag == "mi" and len(text) == 1 and text.isalpha() and not attributes:
        attributes["data-italic"] = ""
    return [tag, attributes, text or [_tree(child) for child in element]]
