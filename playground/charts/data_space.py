"""Data space: the examples, and what a model makes of the plane."""

from dataclasses import replace
from itertools import zip_longest
from typing import Unpack

import numpy as np

from core.arrays import Array, LiveArray
from playground.charts.live import LiveFit, LivePoints, LiveScores
from playground.charts.output_curve import movable_curve, output_curve, output_name
from playground.charts.supports import circled, circled_key
from playground.formulas.formula import GRID, POINTER, Live, across, kept, lift, pairs, pixel, window
from playground.stage import marks
from playground.stage.controls import DrawingTools
from playground.stage.layout import Axis, Caption, Panel, PanelOptions
from playground.stage.marks import Mark, Marks, Stroke
from playground.stage.text import Toned, Words, either, number, say

_NORMAL_NEAR = np.array([0.3, 0.66])
"""Where in the view the normal is drawn: off the centre, where the examples are."""
_HELP = (
    "Each symbol is one example, placed by its inputs. A model gives every spot here a score z. The "
    "background shows the class that it answers there, and the boundary is where that answer changes."
)
_OUTPUT_HELP = (
    "Each symbol is one example. Its input runs across, and its class is its height: 0 for ● and 1 for "
    "▲. A curve shows a model's output for every input. The model answers ▲ where that is at least ½."
)
ANSWERS = "Predicts {}"
"""What a figure's legend calls a class's region."""
SHORTEST_REACH = 8
"""The normal's handle comes no nearer to the boundary than so many pixels."""
CROWD = 1500
"""So many points would bury their rings."""


def data_panel(
    name: str,
    shown: LivePoints,
    drawn: Marks,
    brushes: int | None = None,
    **options: Unpack[PanelOptions],
) -> Panel:
    """A panel on the data's axes, in which points can be drawn: by default, a brush for each class."""
    points = shown.points
    on_a_line = points.inputs == 1 and points.classes is not None
    named = zip_longest([*points.axes, points.target_label][:2], points.ticks)
    across, up = (Axis(label, ticks=ticks or None) for label, ticks in named)
    rows = marks.Lines([0, 1, 0], color="muted", width=1) if on_a_line else None
    if shown.shows_output:
        rows = marks.Lines([[0, 1, 0], [0, 1, -1]], color="muted", width=1)
        label = output_name(shown) if isinstance(shown, LiveFit) else "output"
        up = Axis(label, ticks=[(0, "0"), (0.5, "0.5"), (1, "1")])
    return Panel(
        name,
        "Data space",
        [rows, *drawn],
        shown.box,
        across,
        None if on_a_line and not shown.shows_output else up,
        subject=(shown.subject, "output") if shown.shows_output else shown.subject,
        equal=shown.one_unit,
        pad=0.05,
        draw="labels" if shown.shows_output else "classes" if points.classes else "values",
        tools=[DrawingTools(len(points.classes or ()) if brushes is None else brushes)],
        caption=Caption(class_key(shown), help=_OUTPUT_HELP if shown.shows_output else _HELP),
    ).but(**options)


def examples(
    shown: LivePoints, at: LiveArray | None = None, wrong: LiveArray | None = None
) -> list[Mark]:
    """A symbol for each example at (n, 2): test points hollow, `wrong` ones ringed, the focus lit."""
    at = shown.at if at is None else at
    color, shape = (shown.t, shown.t) if shown.points.classes else (1, 0)
    rings = [] if wrong is None else [wrong_rings(at, wrong)]
    symbols = marks.Dots(
        at, color=color, shape=shape, hollow=shown.is_test, examples=True, numbers=numbers_of(shown)
    )
    layers = [symbols, *rings] if len(shown.points) > CROWD else [*rings, symbols]
    return [*layers, focus_ring(shown, at)]


def numbers_of(shown: LivePoints) -> dict[str, Array]:
    """What a fit makes of each example, for the `numbers` of a mark."""
    if not isinstance(shown, LiveScores) or (isinstance(shown, LiveFit) and not shown.fitted):
        return {}
    if not isinstance(shown, LiveFit) or shown.coding.columns == 1:
        return {"score z": shown.z[:, 0], "loss": shown.losses[:, 0]}
    each = enumerate(shown.points.classes or () if shown.coding.per_class else ())
    return {f"score z for {name}": shown.z[:, k] for k, name in each}


def wrong_rings(at: LiveArray, wrong: LiveArray) -> Mark:
    """A red ring round each of the positions (n, 2) whose example is `wrong`."""
    return marks.Dots(at, 3.5, ring=True, color="bad", where=wrong, legend="Wrong answer")


def focus_ring(shown: LivePoints, at: LiveArray, size: float = 5) -> Mark:
    """A ring round the example in focus, of those at (n, 2)."""
    look: Stroke = {"color": "ink", "width": 2.5, "show": shown.has_focus, "legend": "Selected example"}
    return marks.Dots(at[shown.focus], size, ring=True, **look)


def two_sides(opacity: float) -> list[tuple[float, str, float]]:
    """A shading's ramp that gives each side of 0 its class's colour."""
    return [(z, f"class{side}", opacity) for z, side in ((-1, 0), (0, 0), (0, 1), (1, 1))]


def regions(fit: LiveFit) -> Mark:
    """The two decision regions, by probability where the model gives one.

    It is z that is sampled, since a steep probability would step from one sample to the next.
    """
    samples = 48 if fit.is_plain or fit.model.hidden else 64
    ramp = two_sides(0.17)
    if chance := fit.loss.probability:
        sizes = np.array([0, 1.2, 2.6, 5])
        stops = list(zip(sizes.tolist(), (0.05 + 0.58 * (chance(sizes) - 0.5)).tolist(), strict=True))
        ramp = [(-z, "class0", opacity) for z, opacity in reversed(stops)]
        ramp += [(z, "class1", opacity) for z, opacity in stops]
    return marks.Shading(fit.scores_at(GRID)[:, 0] - fit.loss.threshold, ramp, samples, legend=ANSWERS)


def line_of(theta: LiveArray, inputs: int, level: Live = 0.0, **look: Unpack[Stroke]) -> Mark:
    """The line in data space on which these weights score `level`."""
    return marks.Lines([theta[1], theta[2] if inputs == 2 else 0.0, theta[0] - level], **look)


def level_line(fit: LiveFit, level: Live, **look: Unpack[Stroke]) -> Mark:
    """Where z equals `level`: an exact line for a plain model, or else a traced curve."""
    if not fit.is_plain:
        samples = 80 if fit.model.hidden else 110  # each sample passes through every hidden unit
        return marks.Contours(fit.scores_at(GRID)[:, 0], [level], samples, **look)
    return line_of(fit.theta, fit.points.inputs, level, **look)


def boundary(name: str, fit: LiveFit) -> list[Mark]:
    """The decision boundary. Dragging it shifts the bias, and a handle turns or steepens it."""
    level = fit.loss.threshold
    shift = fit.shifted(fit.scores_at(POINTER[None])[0, 0] - level)
    slides = shift if fit.experiment.recipe.bias else None
    width = 1.2 if fit.shows_output else 2.5
    drawn = [level_line(fit, level, color="accent", width=width, drag=slides, legend="Boundary")]
    if fit.shows_output:
        return [*drawn, *movable_curve(name, fit)]
    return [*drawn, *_normal(name, fit)] if fit.is_plain else drawn


def _normal(name: str, fit: LiveFit) -> list[Mark]:
    """The arrow w on a straight boundary, and a handle that turns both about the arrow's foot.

    After a turn the foot stays where it was, and the handle where it was let go.
    """
    level, theta, has_bias = fit.loss.threshold, fit.theta, fit.experiment.recipe.bias
    w = pairs(theta[1], theta[2] if fit.points.inputs == 2 else 0.0)
    view, unit, last_turn = window(name), pixel(name), kept(name, 4)
    low, high, last_foot, last_aim = view[::2], view[1::2], last_turn[:2], last_turn[2:]

    def in_view(at: LiveArray) -> LiveArray:
        return lift(np.all((low < at) & (at < high)))

    # The arrow is perpendicular on screen, which is along w itself when the axes share a unit.
    steep = w * unit
    size = np.sqrt(steep @ steep)
    direction = steep / size
    near = np.where(in_view(last_foot), last_foot, low + _NORMAL_NEAR * (high - low)) * has_bias
    foot = near - (near @ w + theta[0] - level) * direction * unit / size
    usual_reach = 6 + np.minimum(52, 0.17 * np.min((high - low) / unit))
    last_reach = np.sqrt(last_aim @ last_aim)
    is_as_left = last_aim @ direction > (1 - 1e-6) * last_reach
    reach = np.where(is_as_left, np.maximum(last_reach, SHORTEST_REACH), usual_reach)

    def out(pixels: LiveArray) -> LiveArray:
        return lift(foot + pixels * direction * unit)

    seen, tip = in_view(foot), out(np.minimum(reach, usual_reach) - 6)
    drawn: list[Mark] = [
        marks.Segments(foot, tip, arrow=True, color="accent", width=2, show=seen),
        marks.Label(out(reach + 21), "‹w›", color="accent", size=15, show=seen),
    ]
    if fit.points.inputs == 1:
        return drawn
    aim = (POINTER - foot) / unit
    turned = aim / np.sqrt(aim @ aim) * size / unit
    bias = (level - turned @ foot) * has_bias
    turn = fit.changes_for(np.concatenate([bias[None], turned]))
    return [
        marks.Segments(tip, out(reach), color="accent", width=1, dashed=True, show=seen, probe=True),
        *drawn,
        marks.Handle(out(reach), "Normal", keeps=np.concatenate([foot, aim]), drag=turn, show=seen),
    ]


def data_space(
    name: str,
    fit: LiveFit,
    under: Marks = (),
    above: Marks = (),
    line: Mark | None = None,
    ringed: LiveArray | None = None,
    **options: Unpack[PanelOptions],
) -> Panel:
    """A binary classifier's regions and boundary, with a tab's marks `under` and `above` the examples.

    A `line` stands in for the boundary that can be dragged. With `ringed`, only those examples
    get a ring when they are wrong.
    """
    drawn: list[Mark | None] = [*under, *examples(fit)]
    if fit.fitted:
        edge = [line] if line else boundary(name, fit)
        if line and fit.shows_output:
            edge.append(
                output_curve(name, fit, color=line.color or "accent", width=2.5, legend="Output")
            )
        behind, wrong = [regions(fit), *_margins(fit)], fit.wrong & fit.still_fitted
        drawn = [
            *while_fitted(fit, behind),
            *under,
            *examples(fit, wrong=wrong if ringed is None else wrong & ringed),
            *while_fitted(fit, edge),
        ]
    no_ring = " They get no ring yet." if ringed is not None and hollow_key(fit) else ""
    return data_panel(
        name,
        fit,
        [*drawn, *above],
        caption=Caption([legend(fit), no_ring]),
    ).but(**options)


def while_fitted(fit: LiveFit, drawn: Marks) -> list[Mark]:
    """Marks that go when the browser's own edits leave nothing to fit."""
    shown = fit.still_fitted
    return [
        replace(m, show=shown if m.show is None else np.where(shown, m.show, False)) for m in drawn if m
    ]


def planes(fit: LiveFit) -> LiveArray:
    """(m, 3): each score less the loss's threshold as (a, b, c), for a·x + b·y + c in data space."""
    bias_last = np.roll(np.eye(3), -1, axis=1)[: 1 + fit.model.inputs]
    return fit.model.layers(fit.theta)[0] @ bias_last - [0, 0, fit.loss.threshold]


def prediction(name: str, fit: LiveFit, **look: Unpack[Stroke]) -> Mark:
    """A model in one stroke: its boundaries, a fitted curve, or level lines over two features."""
    if fit.coding.columns > 1:
        answers = fit.coding.decide(fit.scores_at(GRID))
        return marks.Mosaic(
            fit.coding.borders @ planes(fit), answers, 0 * answers, filled=False, **look
        )
    if fit.shows_output:
        return output_curve(name, fit, **look)
    if fit.points.classes:
        return level_line(fit, fit.loss.threshold, **look)
    if fit.points.inputs == 2:
        levels = np.quantile(fit.points.t, [0.2, 0.5, 0.8]) if len(fit.points) else [0.0]
        return marks.Contours(fit.scores_at(GRID)[:, 0], levels, **look)
    return marks.Path(pairs(across(name), fit.scores_at(across(name)[:, None])[:, 0]), **look)


def _margins(fit: LiveFit) -> list[Mark]:
    """The SVM's margins, and a circle round each support vector."""
    if (margin := fit.loss.margin) is None:
        return []
    return [
        *(
            level_line(fit, side, color="muted", dashed=True, legend="Margin")
            for side in (-margin, margin)
        ),
        marks.Dots(
            fit.at,
            5,
            ring=True,
            color="ink",
            width=1,
            opacity=0.7,
            where=circled(fit),
            legend="On or past the margin",
        ),
    ]


def legend(fit: LiveFit) -> Words:
    """What the marks of `data_space` mean."""
    margins = [" The dashed lines are the margins. ", circled_key(fit)] if fit.loss.margin else ""
    curve = f" The curve is the model's {output_name(fit)}." if fit.shows_output else ""
    return [class_key(fit), [curve, wrong_key(), margins] if fit.fitted else "", hollow_key(fit)]


def class_key(shown: LivePoints) -> Words:
    """Each class's symbol and name, with how many points it has."""
    points, sentences = shown.points, list[Words]()
    for i, name in enumerate(points.classes or ()):
        symbol = "●▲■◆▼✚✖★⬟⧗"[points.symbol_order[i]]
        title = Toned(f"class{i}", f"{symbol}\xa0" + (name if points.own else f"Class\xa0{name}"))
        size = np.sum(shown.t == i)
        # With many classes, one noun does for all.
        noun = (
            either(size == 1, " points", " point") if i == 0 or len(points.classes or ()) == 2 else ""
        )
        sentences.append([" " if i else "", title, ": ", number(size, style="whole"), noun, "."])
    return sentences


def wrong_key() -> Words:
    """What a red ring means."""
    return say(" A {} marks a wrong answer.", Toned("bad", "red ring"))


def hollow_key(shown: LivePoints) -> Words:
    """What hollow symbols mean, while there are any."""
    return " Hollow symbols are test points." if shown.points.is_test(shown.test_share).any() else ""


def example_name(index: LiveArray) -> Words:
    """An example's number in bold, counted from 1."""
    return Toned("strong", ["Example ", number(index + 1, style="whole")])
