"""The feasible cone in (b, w₁, w₂), with the slice that the flat panel shows."""

from dataclasses import replace

import numpy as np

from core.arrays import Array
from core.geometry import convex_sets
from core.geometry.convex_sets import corners_of
from pages.geometry.feasible import feasible_panel, origin, tip_words
from pages.geometry.threshold_unit import some_points, typed_weights
from pages.geometry.walk import Walk
from playground.charts import layers
from playground.charts.data_space import data_space, legend
from playground.charts.space3d import Space
from playground.charts.weight_space import Slice, constraint_lines
from playground.experiments.geometry import cone_in_box, facts, trace_of, weights_or
from playground.formulas.formula import POINTER, lift
from playground.scene import Scene
from playground.scene.points import Points
from playground.scene.settings import ORDER, PLAYBACK, RATE, START
from playground.scene.viewing import CAMERA, PAIR
from playground.stage import marks
from playground.stage.layout import Block, Caption, View
from playground.stage.marks import Layer, Mark
from playground.stage.text import Toned, Words, say
from playground.tabs.fits import camera
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

SHEET = Layer("slice", "Slice", "area", "muted", "The grey sheet is the slice that Weight space shows.")
_HELP = (
    "Each spot in this box is one choice of all three weights. Those that get every point right form "
    "a cone, and each wall of the cone comes from one point. Drag the box to see it from another side."
)


def view(scene: Scene) -> View:
    """Data space, the cone and one slice of it, with the perceptron's path through them."""
    walk, (low, high) = Walk(scene), _room(scene)
    fit, cut, solid = walk.fit, walk.fit.slice(), walk.known.size == 3
    flat = [
        *constraint_lines(cut),
        *walk.trail(walk.trace.thetas[:, cut.pair]),
        *origin(cut, np.any(fit.t == 0)),
        cut.handle(),
    ]
    caption = Caption(legend(fit), ("Which points give the cone no wall?" if solid else ""))
    whole = f"With one input, weight space shows the whole cone. {tip_words(scene)}"
    around = np.array([low, high]) / 1.2
    return View(
        controls=walk.controls(),
        panels=[
            data_space("data", fit, caption=caption),
            _solid(walk, cut, low, high) if solid else None,
            feasible_panel(fit, flat, around, cut.feasible(), walk.known.separable).but(width=15),
        ],
        footer=[typed_weights(fit, *walk.jumps()), walk.bar()],
        status=walk.status(),
        hint="Drag the cone to turn it. Drag the handle on the grey sheet to move the slice."
        if solid
        else whole,
        first=["cone", "weights"],
        fits=[walk.on_show()],
        probes=fit.probes | cut.probes,
    )


def _room(scene: Scene) -> tuple[Array, Array]:
    """A box around the origin, the run from zero and a stretch of the cone. A drag leaves it alone."""
    points, inner = scene.points, facts(scene.points).opening
    path = trace_of(scene.but(start=None, rate=max(scene[RATE], 1e-12))).thetas
    at = np.vstack([path, inner * (np.abs(path[:, 1:]).max() / np.abs(inner[1:]).max() or 1)])
    low, high = at.min(axis=0), at.max(axis=0)
    side = np.where(points.own & (high > low), high - low, (high - low).max())
    low, high = (low + high) / 2 - 0.7 * side, (low + high) / 2 + 0.7 * side
    start = weights_or(scene[START], np.zeros(len(low)))
    beyond = np.maximum(start / low, start / high).max()
    times = 1.0 if beyond <= 1.01 else 2.0 ** np.ceil(np.log2(beyond))
    return times * low, times * high


def _solid(walk: Walk, cut: Slice, low: Array, high: Array) -> Block:
    scene, fit = walk.scene, walk.fit
    space = Space(camera(scene), low, high, fit.weight_names)
    box = np.column_stack([low, high])[cut.pair].ravel()
    sheet = space.flat(cut.weights_at(corners_of(box)))
    section = space.flat(cut.weights_at(cut.feasible(within=box)))
    drawn: list[Mark | None] = [
        marks.Area(sheet, color="muted", opacity=0.1, layer=SHEET),
        marks.Path(sheet[[0, 1, 2, 3, 0]], color="muted", width=1, layer=SHEET),
    ]
    meaning: Words = "No weights get every point right, so there is no cone."
    if walk.known.separable:
        glass = _faces(space, cone_in_box(scene.points, tuple(low), tuple(high)), scene.points)
        drawn += [replace(mark, layer=layers.FEASIBLE) for mark in glass]
        green = Toned("good", "green cone")
        meaning = say("Weights in the {} get every point right. {}", green, tip_words(scene))
    # The tip is wider than the weights that start on it, and is named on the side away from the cone.
    tip = space.flat(np.zeros(3))
    inwards = space.flat(walk.known.opening) - tip
    beyond = tip - 0.34 * inwards / np.maximum(np.sqrt(inwards @ inwards), 1e-300)
    drawn += [
        marks.Area(
            section, color="good", opacity=0.7, layer=layers.FEASIBLE, legend="All right, in the slice"
        ),
        *walk.trail(space.flat(walk.trace.thetas)),
        marks.Dots(tip, 8, color="good", hollow=np.any(fit.t == 0), width=2),
        marks.Label(beyond, "all zero"),
        marks.Dots(space.flat(fit.theta), 5, color="accent", legend="Weights"),
        _knob(space, cut),
    ]
    caption = Caption(meaning, help=_HELP)
    return space.panel(
        "cone", drawn, title="All three weights", caption=caption, key=True, grow=1.25, width=20
    )


def _faces(space: Space, cone: convex_sets.Cone, points: Points) -> list[Mark]:
    """The cone, of glass. A wall's rim has its example's colour, and is dashed if it is open."""
    if not len(cone.lids):
        return []
    kinds, rims = lift(points.t[cone.owners]), space.flat(cone.rims)
    walls = space.flat(cone.walls)
    return [
        *space.body(np.concatenate([cone.walls, cone.lids]), color="good", opacity=0.13),
        marks.Segments(rims[:, 0], rims[:, 1], color="good", width=1, opacity=0.5),
        marks.Segments(space.flat(np.zeros(3)), space.flat(cone.edges), color="good", width=1.4),
        marks.Segments(
            walls[:, 1], walls[:, 2], color=kinds, dashed=kinds == 0, width=2.5, legend="Walls of {}"
        ),
    ]


def _knob(space: Space, cut: Slice) -> Mark:
    """A handle on the slice's corner, which slides along an edge of the box."""
    (axis,) = set(range(3)) - set(cut.pair)
    along = np.arange(3) == axis
    start, end = space.flat(np.where(along, space.low, space.high)), space.flat(space.high)
    share = np.clip((POINTER - start) @ (end - start) / ((end - start) @ (end - start)), 0, 1)
    value = convex_sets.blend(space.low[axis], space.high[axis], share)
    drag = cut.fit.changes_for(np.where(along, value, cut.fit.theta))
    return marks.Handle(space.flat(np.where(along, cut.fit.theta, space.high)), "Slice", drag=drag)


TAB = Tab(
    "cone",
    "Cone in 3-D",
    view,
    help="The feasible region in three dimensions, with the perceptron's path to it.",
    accepts=some_points,
    uses=(*PLAYBACK, RATE, ORDER, PAIR, *CAMERA),
    topics=[
        Topic(
            "cone",
            "The feasible cone",
            "The weights that get every point right form a cone.",
            group="lines",
            place=40,
            lesson="weights",
            panel="cone",
            words="3-D, slice, solution region",
            settings={"hide": "path"},
        ),
    ],
)
