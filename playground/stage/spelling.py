"""Puts a notation's letters into a view. No tab, chart or lesson needs to know the notation."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from playground.scene.kinds import FIELDS
from playground.scene.notation import DEFAULT, Notation, TypedLoss, marked_loss
from playground.stage.controls import TextBox
from playground.stage.text import AsWritten, Maths, Numeral, tex_in

T = TypeVar("T")

_NOT_WORDS = {
    "experiment",
    "fits",
    "probes",
    "retrained",
    "command",
    "changes",
    "drag",
    "subject",
    "shapes",
}


def spelled(shown: T, notation: Notation) -> T:
    """A view, a block or words, with a letter in place of each mark. What has none is not copied."""
    return cast(T, _spelled([shown], notation)[0])


@cache
def _can_hold_marks(kind: type) -> bool:
    is_of_the_stage = kind.__module__.startswith("playground.stage.")
    return kind in (list, tuple, dict) or (is_of_the_stage and kind not in (AsWritten, Numeral))


def _spelled(item: Any, notation: Notation) -> Any:
    kind: type = type(item)
    if kind is list or kind is tuple:
        new = _changed(enumerate(item), notation)
        return kind(new.get(i, part) for i, part in enumerate(item)) if new else item
    if kind is Maths:
        return tex_in(item.source, notation) if item.source and notation is not DEFAULT else item
    if kind is dict:  # the keys of a mark's `numbers` are words
        return {notation.spell(key) if type(key) is str else key: value for key, value in item.items()}
    if kind is TextBox:
        return _text_box(item, notation)
    if new := _changed(vars(item).items(), notation):
        old, item = item, object.__new__(kind)
        vars(item).update(vars(old), **new)
    return item


def _changed(parts: Iterable[tuple[Any, Any]], notation: Notation) -> dict[Any, Any]:
    """By its name or place, each of these parts that has a mark, with the letters put in."""
    new: dict[Any, Any] = {}
    for name, part in parts:
        if part is None or name in _NOT_WORDS:
            continue
        kind: type = type(part)
        if kind is str:
            if "‹" in part:
                new[name] = notation.spell(part)
        elif _can_hold_marks(kind) and (words := _spelled(part, notation)) is not part:
            new[name] = words
    return new


def _text_box(box: TextBox, notation: Notation) -> TextBox:
    """What a person typed stays as it is, but for the letters of a loss."""
    box = replace(box, label=notation.spell(box.label), help=notation.spell(box.help))
    if not isinstance(FIELDS[box.name], TypedLoss):
        return box
    value = notation.spell(marked_loss(str(box.value)))
    help = f"{box.help} Type ŷ as yhat." if "ŷ" in notation.variables else box.help
    return replace(box, value=value, help=help, prefix=notation.prefix)
