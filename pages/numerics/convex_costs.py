"""Convex costs: a line through weight space, and a chord on the cost along it."""

import numpy as np

from core.arrays import Array, LiveArray
from pages.numerics.bowl import bowl_panel
from pages.numerics.chords import SEARCHED, Chord, end_marks, search_button, search_status
from pages.numerics.models import any_loss, data_and_model, one_of_the, standardising, weight_units
from playground.charts.data_space import data_panel, examples, prediction
from playground.charts.loss_curve import heights
from playground.experiments.experiment import experiment_of
from playground.experiments.shown import Given
from playground.experiments.surveys import search_slice
from playground.formulas.formula import GRID, POINTER, pairs, setting
from playground.scene import Scene
from playground.scene.kinds import Numbers
from playground.scene.settings import EPSILON, LOSS, MODEL, STANDARDIZE
from playground.scene.units import needs_standardising
from playground.scene.viewing import CAMERA, PAIR
from playground.stage import marks
from playground.stage.controls import Button
from playground.stage.layout import Axis, Block, Caption, Panel, View, row, text
from playground.stage.marks import Changes, Mark
from playground.tabs import guards
from playground.tabs.extra_panels import is_open, switching, with_panel
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

ENDS = Numbers("ends", "Chord in weight space", (0.0, 0.0, 0.0, 0.0), role="look")
"""Two positions in the slice. Unset or all zero, they suit the data: see `_ends`."""
SPAN = 1.45
"""How far the line is followed each way, in half-widths of the slice: just past its corners."""
_SLICE_HELP = (
    "Each spot here is one whole model: its position gives two of the weights. Any other weights are "
    "held at their trained values, so this is a slice. Red marks where the chord dips."
)
_COST_HELP = (
    "Walk along the line through A and B in weight space. This graph is the cost on the way. A cost is "
    "convex if the graph is convex for every such line."
)


def _ends(scene: Scene, reach: Array, signs: Array) -> LiveArray:
    """The chord's ends, as four numbers. The trained weights have these `signs`.

    Unset, the chord comes down from the wrong weights, where a cost that is not convex bends the wrong
    way. Four zeros, which make no chord, stand for one along the floor, as older links had it.
    """
    if not scene.has(ENDS):
        return setting(ENDS, np.r_[-0.75 * reach * signs, 0.15 * reach * signs])
    ends = setting(ENDS, scene[ENDS])
    return np.where(np.all(ends == 0), np.r_[[0.1, -0.05] * reach, 0.75 * reach * signs], ends)


class ChordLine:
    """The line through the chord's two ends, in a slice of weight space that holds still."""

    def __init__(self, scene: Scene) -> None:
        self.theta = theta = experiment_of(scene).settled_weights
        self.fit = SceneFit(scene, theta)
        self.cut = self.fit.slice()
        here, units = self.cut.place(theta), weight_units(self.fit)[self.cut.pair]
        self.reach = self.cut.evened(np.maximum(1.5 * np.abs(here), 4 * units))
        self.held = self.cut.moved(theta, np.zeros(2))
        self.ends = _ends(scene, self.reach, np.where(here < 0, -1, 1)).reshape(2, 2)

        # Distance is measured in half-widths, from the spot on the line nearest the origin. So sliding
        # an end along the line does not move the graph.
        first, last = self.ends[0] / self.reach, self.ends[1] / self.reach
        gap = last - first + np.where(np.all(last == first), 1e-9, 0.0)
        self.heading = gap / np.sqrt(gap @ gap)
        self.distances = pairs(first @ self.heading, last @ self.heading)
        self.foot = first - self.distances[0] * self.heading

    def at(self, distances: LiveArray) -> LiveArray:
        """Positions (k, 2) in the slice."""
        positions: Array = (self.foot + distances[:, None] * self.heading) * self.reach
        return positions

    def costs(self, distances: LiveArray) -> LiveArray:
        """The cost at distances (k,) along the line."""
        return self.cut.costs(self.at(distances))

    def moving(self, end: int, to: LiveArray) -> Changes:
        """The change that puts one end at a position in the slice."""
        return {ENDS: np.concatenate([self.ends[0], to] if end else [to, self.ends[1]])}

    def sliding(self, end: int) -> Changes:
        """The change that slides one end to the pointer's distance, short of the other end."""
        limit = self.distances[1 - end] + (0.02 if end else -0.02)
        return self.moving(end, self.at((np.maximum if end else np.minimum)(POINTER[:1], limit))[0])


def view(scene: Scene) -> View:
    """The slice, the cost along the line, and the models at both ends."""
    line = ChordLine(scene)
    experiment = line.fit.experiment
    chord = Chord(
        "cost", line.costs, line.distances, int(np.clip(600_000 // (len(experiment.data) + 1), 41, 241))
    )
    result, costs = None, np.array([0.0, 1.0])
    if experiment.objective:
        basis = tuple(map(tuple, line.cut.basis))
        result, costs = search_slice(experiment, tuple(line.held), basis, tuple(line.reach))
    costs = costs[np.isfinite(costs)] if np.isfinite(costs).any() else np.array([0.0, 1.0])
    rule = "If the loss is convex, so is the cost, on any data."
    why = "The cost is a mean of losses, and a mean of convex functions is convex."
    models = data_and_model(line.fit, any_loss(scene))
    shown = View(
        controls=[row(*models, standardising(scene))],
        panels=[_weights(line, chord, costs), _cost(line, chord, costs), _data(line)],
        first=["weights", "cost"],
        footer=[row(search_button(result, ENDS), text(rule, "rule", help=why))],
        status=search_status(scene, result) if result else experiment.problem or "",
        hint="Drag A and B. The menu ⋯ of weight space shows the cost as a 3-D bowl.",
        fits=[
            Given(
                experiment, line.cut.weights_at(line.ends)[i], title=f"{experiment.loss.model} at {end}"
            )
            for i, end in enumerate("AB")
        ],
        probes={
            "thetas": line.cut.weights_at(line.ends),
            "costs": chord.ends[:, 1],
            "dip": chord.depth,
        },
    )
    if not is_open(scene, "bowl"):
        return shown
    bowl = bowl_panel(scene, line.cut, line.theta, line.reach, costs, line.ends)
    return with_panel(shown, scene, bowl.but(tools=[_bowl_button(scene)]))


def _bowl_button(scene: Scene) -> Block | None:
    """For a panel's menu: it opens the surface, or closes it."""
    label = "Close the 3-D bowl" if is_open(scene, "bowl") else "3-D bowl"
    about = "The cost as a surface over weight space, with the path of descent on it."
    changes = switching(scene, "bowl")
    return Button(label, changes, name="surface", help=about, in_menu=True) if changes else None


def _weights(line: ChordLine, chord: Chord, costs: Array) -> Block:
    fit, cut = line.fit, line.cut
    low, high, work = costs.min(), costs.max() + 1e-12, max(2, len(fit.points))
    dipping = np.where(chord.depths[:, None] > 0, line.at(chord.x), np.nan)
    levels = low + (high - low) * np.linspace(0.1, 1, 10) ** 2
    on_grid = cut.costs(GRID)
    drawn: list[Mark | None] = [
        marks.Shading(on_grid, [(low, "ink", 0), (high, "ink", 0.3)], 56, work),
        cut.level_lines(on_grid, levels),
        marks.Path(line.at(np.array([-9.0, 9.0])), color="accent", width=1, dashed=True),
        marks.Path(line.ends, color="accent", width=2.5, legend="Chord"),
        marks.Path(dipping, color="bad", width=3.5),
    ]
    for i, name in enumerate("AB"):
        drawn += end_marks(line.ends[i], name, f"Weights {name}", line.moving(i, POINTER))
    words = "Each spot is one model. The stronger the grey, the higher its cost."
    x, y = line.reach
    tools = [cut.axes_list(), _bowl_button(fit.scene)]
    return cut.panel(
        drawn, (-x, x, -y, y), pad=0, tools=tools, caption=Caption(words, help=_SLICE_HELP)
    )


def _cost(line: ChordLine, chord: Chord, costs: Array) -> Block:
    low, top = heights(1.15 * costs)
    return Panel(
        "cost",
        "Cost along the line",
        chord.marks((line.sliding(0), line.sliding(1))),
        (-SPAN, SPAN, low - 0.05 * (top - low), top),
        Axis("along the line through A and B", ticks=[]),
        Axis("cost"),
        subject=(line.fit.loss.name, line.fit.points.axes),
        pad=0,
        caption=Caption(chord.verdict, "For which models can you make it dip?", _COST_HELP),
        key=True,
        width=18,
        grow=1.15,
    )


def _data(line: ChordLine) -> Block:
    fit, thetas = line.fit, line.cut.weights_at(line.ends)
    drawn = [
        prediction(
            "data",
            SceneFit(fit.scene, thetas[i]),
            color="accent",
            width=2.5,
            dashed=i == 0,
            legend=f"Fit at {'AB'[i]}",
        )
        for i in (0, 1)
    ]
    caption = Caption(
        "The dashed line is the model at A. The solid line is the model at B.",
        help="Each symbol is one example. A and B are two choices of weights, so each is a model.",
    )
    return data_panel("data", fit, [*drawn, *examples(fit)], caption=caption)


TAB = Tab(
    "costs",
    "Convex costs",
    view,
    help="The same test with a chord, on the cost of a whole dataset.",
    accepts=guards.one_score,
    uses=(*MODEL, STANDARDIZE, PAIR, ENDS, SEARCHED, *CAMERA),
    defaults={STANDARDIZE: needs_standardising},
    limits={LOSS: one_of_the(any_loss)},
    from_links=[EPSILON],
    topics=[
        Topic(
            "convex-costs",
            "The cost as a bowl",
            "A convex cost has no dip in which descent could get stuck.",
            group="descent",
            place=20,
            lesson="descent",
            panel="bowl",
            words="local minimum, global minimum, convex cost, convex optimisation, error surface",
            settings={"loss": "squared", "panels": ["bowl"]},
        ),
    ],
)
