"""Text with typeset maths and live numbers. A plain string is always shown as it is."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, TypeAlias
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from playground.stage.formula import Live

Words: TypeAlias = "str | dict[str, Any] | Sequence[Words]"
Style = Literal["short", "fixed", "whole", "percent", "signed", "exact"]

_MARKUP = re.compile(r"(\$[^$]+\$|\*\*.+?\*\*|\{\})")
_MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_MATH_ATTRIBUTES = {"mathvariant", "stretchy", "accent", "displaystyle", "width", "lspace", "rspace"}


def say(template: str, *inserts: Words) -> list[Words]:
    """Typeset `$maths$`, embolden `**words**`, and put one insert at each `{}` outside those.

    Text from a file or a link belongs in `inserts`, never in the template.
    """
    rest = iter(inserts)
    parts: list[Words] = []
    for index, piece in enumerate(_MARKUP.split(template)):
        if index % 2 == 0:
            parts.append(piece)
        elif piece == "{}":
            parts.append(next(rest, piece))
        else:
            parts.append(tex(piece[1:-1]) if piece[0] == "$" else toned("strong", piece[2:-2]))
    return parts


def subscripted(name: str) -> str:
    """A name with its digits lowered, as in w₁."""
    return name.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def number(value: Live, digits: int = 3, style: Style = "short") -> dict[str, Any]:
    """A number, live or not.

    "short" keeps `digits` significant digits and "fixed" that many decimals; "signed" is "short" as
    a term of a sum, "+ 2" or "− 2". A number that is not finite shows as a dash, except under
    "exact", which is "short" but spells out inf and NaN.
    """
    return {"number": value, "digits": digits, "style": style}


def either(which: Live, *options: Words) -> dict[str, Any]:
    """The option whose index is `which`, live. For a condition, the first is for false."""
    return {"which": which, "options": options}


def toned(tone: str, words: Words) -> dict[str, Any]:
    """Words that are "strong", or in one of the theme's colours."""
    return {"tone": tone, "words": words}


def tagged(testid: str, words: Words) -> dict[str, Any]:
    """Words that tests can find."""
    return {"testid": testid, "words": words}


@lru_cache(maxsize=1024)
def tex(source: str) -> Words:
    """LaTeX as a tree of harmless MathML; as its own source if it cannot be typeset."""
    if re.search(r"\\(def|new|renew|Declare)", source):  # macros can expand without bound
        return f"${source}$"
    try:
        return {"math": _tree(convert_to_element(source))}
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
