"""Convex losses: a chord and a tangent on the graph of any loss, with its slope beside it."""

import numpy as np

from core.arrays import LiveArray
from core.convexity import dips, section
from core.expressions.typed_loss import CUSTOM
from core.losses import LOSSES, Loss
from pages.numerics.chords import SEARCHED, Chord, end_marks, search_button, search_status
from playground.charts.loss_curve import heights
from playground.experiments.surveys import concave_parts, search_loss
from playground.formulas.formula import POINTER, across, pairs, window
from playground.scene import Scene
from playground.scene.kinds import Choice, Numbers
from playground.scene.loss import loss_of
from playground.scene.settings import EXPR
from playground.stage import marks
from playground.stage.controls import live, segmented, select, text_box
from playground.stage.layout import Axis, Block, Caption, Panel, Table, View, card, row, text
from playground.stage.marks import Changes, Layer, Mark
from playground.stage.text import Tagged, Toned, Words, either, number, say, tex
from playground.tabs import guards
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

GRAPH = Choice(
    "graph",
    "Loss",
    "logistic_squared",
    {name: loss.title for name, loss in LOSSES.items()} | {CUSTOM: "Your own…"},
    help="The loss whose graph is drawn.",
)
TRUTH = Choice(
    "truth",
    "Target",
    "1",
    {"1": "‹t› = 1", "0": "‹t› = 0"},
    help="The right answer ‹t› for the one example.",
)
CHORD = Numbers("chord", "Chord", (-5.0, 1.5), 1000, role="look")
"""The scores at the two ends of the chord."""
REACH = 6.0
MOST_SHADED = 8
TANGENT = Layer(
    "tangent",
    "Tangent at A",
    "line",
    "muted",
    "The dashed line touches the graph at A, and has the same slope there. A convex graph never goes "
    "under a tangent.",
)
_GRAPH_HELP = (
    "The loss of one example at each score z. A convex graph is shaped like a bowl: the straight line "
    "between any two of its points stays on or above it."
)
_SLOPE_HELP = (
    "The slope of the loss at each score z. If the graph has no jump and its slope never falls, it is "
    "convex. Where the slope falls, the graph bends downwards, which is called concave."
)
_TABLE_HELP = (
    "Search for a dip to count the chords that dip. A search can only show that a loss is not convex. "
    "A “yes” is known from the loss itself: its slope never falls, and its graph has no jump."
)


def view(scene: Scene) -> View:
    """The graph, its slope, and a table of all the losses."""
    loss, t = loss_of(scene, scene[GRAPH]), int(scene[TRUTH])
    ends = live(scene, CHORD)
    drags: tuple[Changes, Changes] = (
        {CHORD: pairs(POINTER[0], ends[1])},
        {CHORD: pairs(ends[0], POINTER[0])},
    )
    chord = Chord("graph", section(loss, t)[0], ends)
    result = search_loss(loss, t, REACH - 0.3)
    return View(
        controls=[
            row(
                select(scene, GRAPH),
                text_box(scene, EXPR) if loss.typed else None,
                segmented(scene, TRUTH),
            )
        ],
        panels=[_graph(loss, t, chord, drags), _slope(loss, t, ends, drags), _summary(scene, t)],
        footer=[row(search_button(result, CHORD), _definition())],
        status=search_status(scene, result),
        hint="Drag A and B along the graph.",
        probes={"ends": chord.ends, "dip": chord.depth},
    )


def _definition() -> Block:
    about = "At every spot between A and B, the graph of f is no higher than the chord."
    words = say(r"convex: $f(λA + (1 - λ)B) \leq λf(A) + (1 - λ)f(B)$ for $0 \leq λ \leq 1$")
    return text(words, "formula", help=about)


def _z_axis(loss: Loss) -> Axis:
    return Axis("score z (the other two are 0)" if loss.task == "multiclass" else "score z")


def _graph(loss: Loss, t: int, chord: Chord, drags: tuple[Changes, Changes]) -> Block:
    value, slope = section(loss, t)
    z, at = across("graph"), chord.ends[0]
    tangent = at[1] + slope(at[:1])[0] * (z - at[0])
    crosses = np.any(dips(tangent, value(z)))
    low, high = heights(value(np.linspace(-REACH, REACH, 121)))
    caption = Caption(
        [
            chord.verdict,
            either(
                crosses,
                " The tangent stays under the graph.",
                " Part of the tangent is above the graph.",
            ),
        ],
        either(crosses, "Is that so wherever you put A?", ""),
        _GRAPH_HELP,
    )
    return Panel(
        "graph",
        [loss.title, "  ", tex(loss.tex)],
        [marks.Path(pairs(z, tangent), color="muted", dashed=True, layer=TANGENT), *chord.marks(drags)],
        (-REACH, REACH, low - 0.15 * (high - low), high + 0.25 * (high - low)),
        _z_axis(loss),
        Axis("loss"),
        subject=(loss.name, loss.typed, t),
        pad=0,
        caption=caption,
        key=True,
        grow=1.6,
        width=21,
    )


def _slope(loss: Loss, t: int, ends: LiveArray, drags: tuple[Changes, Changes]) -> Block:
    slope = section(loss, t)[1]
    z, view = across("slope"), window("slope")
    drawn: list[Mark] = []
    words: Words = "The slope never falls. So where it is zero, the loss is at its lowest."
    if not loss.has_slope:
        words = (
            "The graph is flat, except for one jump. So the slope is zero even where the loss is high."
        )
    if loss.typed:
        words = "The slope was not seen to fall here. It is worked out exactly from your formula."
    parts = concave_parts(loss, t, 2 * REACH)
    for start, end in parts[:MOST_SHADED]:
        edge, side = (end, "<") if abs(end) < abs(start) else (start, ">")
        middle = pairs(np.clip([start, end], -REACH, REACH).mean(), view[3])
        drawn.append(marks.Boxes(pairs(start, view[2]), pairs(end, view[3]), color="bad", opacity=0.1))
        drawn.append(marks.Label(middle, "concave", (0, -16), color="bad"))
        where: Words = Tagged("concave", [f"z {side} ", number(edge, 4, "fixed")])
        if len(parts) > 1 or sum(abs(each) < 2 * REACH for each in (start, end)) != 1:
            where = "the scores that are shaded red"
        words = say("The slope falls for {}. There the loss bends downwards: it is concave.", where)
    drawn.append(marks.Path(pairs(z, slope(z)), color="ink", width=2.5, legend="Slope"))
    for i, end_name in enumerate("AB"):
        at = pairs(ends, slope(ends))[i]
        drawn += end_marks(at, end_name, f"End {end_name} on the slope", drags[i])
    slopes = np.nan_to_num(slope(np.linspace(-REACH, REACH, 121)), posinf=0, neginf=0)
    room = 0.2 * (np.ptp(slopes) or 5)
    box = (-REACH, REACH, slopes.min() - room, slopes.max() + room)
    axes = _z_axis(loss), Axis("slope dL/dz")
    caption = Caption(words, "Which chords dip?" if parts else "", _SLOPE_HELP)
    subject = (loss.name, loss.typed, t)
    return Panel(
        "slope", "Slope of the loss", drawn, box, *axes, subject=subject, pad=0, caption=caption
    )


def _summary(scene: Scene, t: int) -> Block:
    losses = LOSSES | {scene[GRAPH]: loss_of(scene, scene[GRAPH])}
    rows: list[list[Words]] = [
        [
            loss.title,
            *([f"{search_loss(loss, t, REACH - 0.3).found:,}"] if scene[SEARCHED] else []),
            Toned("good", "seems so" if loss.typed else "yes") if loss.convex else Toned("bad", "no"),
        ]
        for loss in losses.values()
    ]
    why = say(
        "**Why it matters.** A convex graph never goes under a tangent. So a spot with a flat tangent "
        "is the lowest of all, and descent cannot get stuck anywhere else."
    )
    head = ["Loss", "Dips found", "Convex"] if scene[SEARCHED] else ["Loss", "Convex"]
    listed = Table("convex", head, rows, list(losses).index(scene[GRAPH]))
    return card("convex", "Which losses are convex", [listed, text(why)], 0.95, _TABLE_HELP)


TAB = Tab(
    "chords",
    "Convex losses",
    view,
    shows_points=False,
    help="What convex means, and which losses are convex.",
    accepts=lambda scene: guards.readable_loss(scene, GRAPH),
    defaults={EXPR: EXPR.default},
    uses=(GRAPH, EXPR, TRUTH, CHORD, SEARCHED),
    topics=[
        Topic(
            "convex-functions",
            "Convex functions",
            "A graph is convex if no chord dips under it.",
            group="descent",
            place=10,
            lesson="descent",
            panel="graph",
            words="convexity, Jensen's inequality, epigraph, concave, non-convex, tangent, convex loss",
        ),
    ],
)
