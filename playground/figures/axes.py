"""A panel's axes as Plotly takes them, and the room that they need."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Array
from playground.figures.lettering import Lettering, Letters, as_typed, fitted
from playground.figures.style import SIZES, Style
from playground.stage.layout import Axis, Box, Panel
from playground.stage.reading import RAISED, formatted

TICK_SHARE = 0.9
"""The size of a tick's number, as a share of the type size."""
_TICK, _STANDOFF = 0.25, 0.4
"""In type sizes: the length of a tick, and the gap between the ticks' words and the axis's name."""
_STEP_MULTIPLES = (1, 2, 5, 10)
_CUBE = 0.92
"""The side of a 3-D plot's box, at which its corners and names stay in view however it is turned."""


@dataclass(frozen=True)
class Ruler:
    """An axis: Plotly's options, and how many pixels it takes beside the plot and past its ends."""

    options: dict[str, Any]
    depth: float = 0
    overhang: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class _Ticks:
    """Words at `places`, in pixels along the axis, and the options that make Plotly put them there."""

    places: Sequence[float]
    words: Sequence[Lettering]
    options: dict[str, Any]
    is_turned: bool = False


@dataclass(frozen=True)
class _Span:
    """From `low` to `high` in `length` pixels."""

    low: float
    high: float
    length: float
    is_vertical: bool

    def place(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) * self.length

    def room_for(self, words: Lettering) -> float:
        """The length of axis that a tick's words need, with a gap."""
        return words.height if self.is_vertical else words.width + 0.6 * words.size


def rulers(panel: Panel, window: Box, size: tuple[float, float], style: Style) -> tuple[Ruler, Ruler]:
    """The x axis and the y axis of a plot of `size` pixels."""
    across, up = _Span(*window[:2], size[0], False), _Span(*window[2:], size[1], True)
    names = style.axis_names(panel)
    return _ruler(panel, names[0], across, style), _ruler(panel, names[1], up, style)


def _ruler(panel: Panel, name: Letters, span: _Span, style: Style) -> Ruler:
    """One axis, which cannot be moved past where the regions end."""
    axis = panel.y if span.is_vertical else panel.x
    low, high, em = span.low, span.high, style.em
    common = {"range": [low, high], "minallowed": low, "maxallowed": high, "automargin": False}
    if axis is None:
        return Ruler(common | {"visible": False})
    if axis.ticks is None and not axis.log:
        ticks = _round_ticks(span, style)
    else:
        ticks = _listed_ticks(axis, span, style, panel.table)
    is_sideways = span.is_vertical or ticks.is_turned
    extents = [(w.height, w.width) if is_sideways else (w.width, w.height) for w in ticks.words]
    ends = [
        (at - along / 2, at + along / 2) for at, (along, _) in zip(ticks.places, extents, strict=True)
    ]
    overhang = -np.min(ends, initial=0), np.max(ends, initial=span.length) - span.length

    (title,) = fitted([name], em, span.length + em)
    depth = max((2 * _TICK * em + 1 + deep for _, deep in extents), default=0)
    if title.lines:
        depth += _STANDOFF * em + title.height
    options = {
        "type": "log" if axis.log else "linear",
        "title": {"text": title.markup, "font": {"size": title.size}, "standoff": _STANDOFF * em},
        "tickfont": {"size": ticks.words[0].size if ticks.words else em},
        "tickangle": -90 if ticks.is_turned else 0,
        "ticks": "outside",
        "ticklen": _TICK * em,
        "ticklabelstandoff": round(0.6 * _TICK * em),
        "tickcolor": style.color("muted"),
        "showline": True,
        "mirror": True,
        "linecolor": style.color("muted"),
        "linewidth": 0.8 * style.weight,
        "gridcolor": style.color("faint", 0.45),
        "gridwidth": style.weight,
        "zerolinecolor": style.color("faint"),
        "zerolinewidth": style.weight,
    }
    return Ruler(common | options | ticks.options, depth, overhang)


def _step(low: float, high: float, most: float) -> float:
    """The least round distance that parts the range into at most so many steps."""
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * multiple for multiple in _STEP_MULTIPLES if power * multiple > rough)


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _round_ticks(span: _Span, style: Style) -> _Ticks:
    """As many as have room. Plotly chooses them anew after a zoom, so it is only told how many."""
    for most in range(int(np.clip(span.length / (2.6 * style.em), 4, 9)), 0, -1):
        step = _step(span.low, span.high, most)
        values = _multiples(step, span.low, span.high)
        words = [Lettering.of(text, TICK_SHARE * style.em) for text in _numbers(values, step, span)]
        if all(span.room_for(each) <= span.place(span.low + step) for each in words):
            break
    options = {"nticks": most, "exponentformat": "power", "minexponent": 5}
    return _Ticks([span.place(value) for value in values], words, options)


def _numbers(values: Sequence[float], step: float, span: _Span) -> list[str]:
    """The ticks as Plotly writes them, but for zeros at the end."""
    power = math.floor(math.log10(max(-span.low, span.high)) + 0.01)
    power = power if abs(power) > 5 else 0
    decimals = max(0, power - math.floor(math.log10(step) + 0.01))
    ending = formatted(10.0**power).removeprefix("1")
    return [f"{value / 10.0**power:,.{decimals}f}{ending}".replace("-", "−") for value in values]


def _log_ticks(span: _Span, style: Style) -> list[tuple[float, str]]:
    """Powers of ten; in a narrow range, round numbers."""
    low, high = span.low, span.high
    if high - low > 2:
        step = max(1, _step(low, high, max(span.length / (3 * style.em), 3)))
        return [(power, _power_of_ten(round(power))) for power in _multiples(step, low, high)]
    if high - low > 0.8:
        values = [m * 10**power for power in _multiples(1, low - 1, high) for m in (1, 2, 5)]
    else:
        values = _multiples(_step(10**low, 10**high, 6), 10**low, 10**high)
    return [(math.log10(value), formatted(value, 6)) for value in values]


def _power_of_ten(power: int) -> str:
    return {0: "1", 1: "10"}.get(power, f"10{str(power).translate(RAISED)}")


def _listed_ticks(axis: Axis, span: _Span, style: Style, of_table: bool) -> _Ticks:
    """Numbers that would touch are thinned out. Names all stay, and are made to fit."""
    listed = _log_ticks(span, style) if axis.ticks is None else axis.ticks
    ticks = sorted((at, name.strip()) for at, name in listed if span.low <= at <= span.high)
    size, is_turned = TICK_SHARE * style.em, False
    if of_table or any(letter.isalpha() for _, name in ticks for letter in name):
        spacing = np.diff([span.place(at) for at, _ in ticks]).min(initial=span.length)
        names = [as_typed(name) for _, name in ticks]
        words = fitted(names, size, 0.9 * spacing, most_lines=2)
        is_cramped = any(each.size < 0.8 * size and sum(map(len, each.lines)) > 2 for each in words)
        is_turned = not span.is_vertical and (is_cramped or not all(each.is_whole for each in words))
        if span.is_vertical or is_turned:
            words = fitted(names, size, _longest_name(style), height=spacing)
    else:
        ticks = _thinned(ticks, span, size)
        words = [Lettering.of(name, size) for _, name in ticks]
    options = {
        "tickmode": "array",
        "tickvals": [10**at if axis.log else at for at, _ in ticks],
        "ticktext": [each.markup for each in words],
    }
    return _Ticks([span.place(at) for at, _ in ticks], words, options, is_turned)


def _longest_name(style: Style) -> float:
    """How far a tick's name may reach from its axis, in pixels."""
    return min(10 * style.em, 0.28 * SIZES[style.size].width)


def _thinned(ticks: list[tuple[float, str]], span: _Span, size: float) -> list[tuple[float, str]]:
    """Every tick, or every second or third: the most that do not touch."""
    for every in range(1, len(ticks)):
        kept = ticks[::every]
        halves = np.array([span.room_for(Lettering.of(name, size)) / 2 for _, name in kept])
        if (np.diff([span.place(at) for at, _ in kept]) >= halves[1:] + halves[:-1]).all():
            return kept
    return ticks[:1]


def least_height(panel: Panel, style: Style) -> float:
    """In type sizes: the height at which the names on a plot's y axis all stand whole."""
    ticks = panel.y.ticks if panel.y and panel.table else None
    names = [as_typed(name) for _, name in ticks or ()]
    words = fitted(names, 0.8 * style.em, _longest_name(style))
    return len(words) * max((1.05 * each.height for each in words), default=0) / style.em


def solid_scene(panel: Panel, towards_eye: Array, side: float, style: Style) -> dict[str, Any]:
    """A cube in a plot `side` pixels high, seen with no perspective and from the side on screen."""
    assert panel.solid
    slack = 0.02 * (panel.solid.high - panel.solid.low)  # Plotly cuts off what lies on the box itself
    ranges = zip(panel.solid.low - slack, panel.solid.high + slack, strict=True)
    # Plotly would print a second line over the ticks.
    names = fitted(style.axis_names(panel), style.em, 0.45 * side, most_lines=1)
    axes = {
        f"{letter}axis": {
            "range": list(ends),
            "title": {"text": name.markup or " ", "font": {"size": name.size}},
            "tickfont": {"size": 0.62 * style.em},
            "showticklabels": bool(name.lines),
            "nticks": 5,
            "tickangle": 0,
            "gridcolor": style.color("faint"),
            "zeroline": False,
            "showline": True,
            "linecolor": style.color("muted"),
            "showspikes": False,
        }
        for letter, ends, name in zip("xyz", ranges, names, strict=True)
    }
    eye = dict(zip("xyz", (2 * towards_eye).tolist(), strict=True))
    return axes | {
        "camera": {"eye": eye, "projection": {"type": "orthographic"}},
        "aspectmode": "manual",
        "aspectratio": dict.fromkeys("xyz", _CUBE),
        "dragmode": "turntable",
    }
