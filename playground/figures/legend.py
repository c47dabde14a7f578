"""One legend for a whole figure: under its plots, or beside a lone plot on a wide slide."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from playground.figures.lettering import Lettering, as_typed, fitted, literal
from playground.figures.pen import PlotlyTrace
from playground.figures.style import SIZES, Style

_TYPE_SHARES = (0.9, 0.8, 0.7, 0.6)
"""The legend's type, as shares of the figure's: the usual, and smaller ones to save room."""
_MOST_OF_A_SLIDE = 0.3
_SYMBOL, _GAP, _LEAST_LINE, _LINE_GAP = 40, 5, 16, 3
"""Plotly's own pixels: before a name, around an entry, for a line of text, and between two lines."""


def needed(traces: Sequence[PlotlyTrace], style: Style) -> list[PlotlyTrace]:
    """The traces, where those that each class has one of share an entry.

    The classes' own entries say which colour is whose. Without colour, only a shape can be shared.
    """
    explained = {trace.color for trace in traces if trace.is_class and trace.entry}
    members: dict[str | None, set[str]] = defaultdict(set)
    for trace in traces:
        if trace.entry:
            members[trace.general].add(trace.color)

    def shared(trace: PlotlyTrace) -> PlotlyTrace:
        is_plain = not style.greyscale or trace.plotly.get("mode") == "markers"
        colors = members[trace.general]
        if not trace.entry or trace.general is None or not is_plain or not colors & explained:
            return replace(trace, general=None)
        if trace.general and len(colors) == 1:
            return replace(trace, general=None)
        return replace(trace, entry=trace.general or None)

    return [shared(trace) for trace in traces]


def listed(traces: Iterable[PlotlyTrace]) -> dict[str, PlotlyTrace]:
    """The legend's entries, each with the boldest trace of its name. The examples come first."""
    boldest: dict[str, PlotlyTrace] = {}
    for trace in traces:
        if trace.entry and trace.boldness > boldest.setdefault(trace.entry, trace).boldness:
            boldest[trace.entry] = trace

    def rank(entry: tuple[str, PlotlyTrace]) -> int:
        plotly = entry[1].plotly
        if "customdata" in plotly:
            return 0 if entry[1].is_class else 1
        return 3 if "fill" in plotly or "lighting" in plotly else 2

    return dict(sorted(boldest.items(), key=rank))


@dataclass(frozen=True)
class Legend:
    """The entries as they are set, Plotly's options but for the place, and the pixels that it takes."""

    entries: dict[str, Lettering]
    options: dict[str, Any]
    beside: float = 0
    below: float = 0


def set_out(names: Sequence[str], style: Style, plots: int) -> Legend:
    """The legend that takes least room, with every name whole if that can be."""
    size = SIZES[style.size]
    if not names:
        return Legend({}, {})
    if plots == 1 and size.height and size.width > size.height:
        for share in _TYPE_SHARES[:3]:
            words = _set(names, share * style.em, _MOST_OF_A_SLIDE * size.width - _SYMBOL)
            if _height(words, 1) <= size.height - 8 * style.em:  # which leaves room for a title
                width = max(each.width for each in words) + _SYMBOL + 2 * _GAP
                options = _options(words, "v", "left", "middle")
                return Legend(dict(zip(names, words, strict=True)), options, beside=width + style.em)
    for share in _TYPE_SHARES:
        tries = [_under(names, share * style.em, size.width, columns) for columns in (1, 2, 3)]
        whole = [each for each in tries if all(words.is_whole for words in each.entries.values())]
        full_size = [each for each in whole if each.options["font"]["size"] == share * style.em]
        best = min(full_size or whole or tries[:1], key=lambda each: each.below)
        if not size.height or best.below <= _MOST_OF_A_SLIDE * size.height:
            break
    return best


def _set(names: Sequence[str], size: float, width: float) -> list[Lettering]:
    return fitted([as_typed(name) for name in names], size, width)


def _under(names: Sequence[str], size: float, width: float, least_columns: int) -> Legend:
    """One row if that fits, or else columns of a set width, which break alike in every font."""
    room = width - 2 * _GAP
    words = _set(names, size, room / least_columns - _SYMBOL - _GAP - 1)
    options, columns = _options(words, "h", "center", "top"), len(names)
    if sum(each.width + _SYMBOL + _GAP for each in words) > room:
        pitch = math.ceil(max(each.width for each in words)) + _SYMBOL + _GAP
        columns = max(1, int(room // pitch))
        # Plotly lets a last column overhang the figure a little, so leave no room for one.
        options["entrywidth"] = max(pitch, math.ceil((width + _GAP) / (columns + 1))) - _SYMBOL - _GAP
    return Legend(dict(zip(names, words, strict=True)), options, below=_height(words, columns))


def _height(words: Sequence[Lettering], columns: int) -> float:
    heights = [max(each.height, _LEAST_LINE) + _LINE_GAP for each in words]
    return sum(max(heights[k : k + columns]) for k in range(0, len(words), columns)) + 2 * _GAP


def _options(
    words: Sequence[Lettering], orientation: str, xanchor: str, yanchor: str
) -> dict[str, Any]:
    return {
        "orientation": orientation,
        "xanchor": xanchor,
        "yanchor": yanchor,
        "traceorder": "normal",
        "font": {"size": words[0].size},
        "bgcolor": "rgba(0,0,0,0)",
        "maxheight": 10_000,  # in pixels; a saved figure cannot scroll
    }


def with_entries(traces: Sequence[PlotlyTrace], legend: Legend, style: Style) -> list[dict[str, Any]]:
    """The traces for Plotly. A click in the legend switches all that have one entry."""
    for trace in traces:
        trace.plotly |= {"showlegend": False, "legendgroup": trace.entry and literal(trace.entry)}
    samples = []
    for rank, (name, trace) in enumerate(listed(traces).items() if legend.entries else ()):
        entry = {"showlegend": True, "legendrank": rank, "name": legend.entries[name].markup}
        if "fill" in trace.plotly or trace.general:
            samples.append(_sample(trace, style) | entry)
        else:
            trace.plotly |= entry
    return [*(trace.plotly for trace in traces), *samples]


def _sample(trace: PlotlyTrace, style: Style) -> dict[str, Any]:
    """An empty trace that stands for others in the legend: in grey, if it does so for every class."""
    plotly, grey = trace.plotly, style.color("muted")
    kept = ("type", "legendgroup", "xaxis", "yaxis", "scene")
    empty = {option: plotly[option] for option in kept if option in plotly}
    empty |= {letter: [None] for letter in "xyz" if letter in plotly}
    if "fill" in plotly:  # Plotly shows a region as a thin strip, like a line, but a bar as a square
        color = style.color("muted", 0.3) if trace.general else plotly["fillcolor"]
        look = {"color": color, "pattern": plotly.get("fillpattern")}
        return empty | {"type": "bar", "marker": look | {"line": {"width": 0.5, "color": "grey"}}}
    if "line" in plotly:
        return empty | {"mode": "lines", "line": {"color": grey, "width": plotly["line"]["width"]}}
    marker = plotly["marker"]
    inside = marker["color"] if marker["color"] == style.color("paper") else grey
    look = {"symbol": "circle", "color": inside, "line": marker["line"] | {"color": grey}}
    return empty | {"mode": "markers", "marker": marker | look}
