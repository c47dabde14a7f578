"""Each loss's cost over one slice of weight space, side by side."""

from dataclasses import replace

import numpy as np

from core import Recipe
from core.losses import ZERO_ONE, sign_of
from core.objective import Objective
from pages.losses.datasets import both_classes, data_row
from pages.losses.hand_weights import HAND_SET, HandWeights
from playground.charts.data_space import class_key, data_space
from playground.charts.loss_curve import LOSS_COLORS, loss_name
from playground.charts.sweep import sweep_panel
from playground.charts.weight_space import MOST_LINES
from playground.experiments.contest import COMPARED
from playground.experiments.shown import Given
from playground.formulas.formula import GRID, POINTER, lift, pairs, pixel
from playground.scene import Scene
from playground.scene.settings import DATA, TEST
from playground.scene.viewing import PAIR, PANELS
from playground.stage import controls as c
from playground.stage import marks
from playground.stage.layout import Axis, Block, Caption, View, column
from playground.stage.marks import Changes, Mark
from playground.stage.text import Tagged, number, say
from playground.tabs.extra_panels import is_open
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

SHAPES = {
    "zero_one": "Flat steps give no slope to follow.",
    "perceptron": "Flat pieces meet at sharp folds.",
    "squared": "This is one smooth bowl.",
    "logistic_squared": "It is smooth, but flat far away.",
    "cross_entropy": "It is smooth, and steep where it is high.",
    "hinge": "Flat pieces meet at sharp folds.",
    "exponential": "Its walls grow ever steeper.",
}
_HELP = (
    "Each spot is one classifier. A stronger colour means a higher cost, on this map's own scale. "
    "Each curve joins weights that have the same cost, and the arrow points downhill."
)
_STEPS = "Each spot is one classifier. The darker the grey, the more points it gets wrong."
_FOLDS = " The thin straight lines are the folds: there, one point's loss starts to count."
ARROW_PIXELS = 40
ALWAYS = ("zero_one", "cross_entropy")
"""The count of mistakes, and a loss that can be descended in its place."""
ON_REQUEST = [name for name in COMPARED if name not in ALWAYS]
MOST_IN_A_ROW = 3


class Terrain:
    """One loss over the slice. Moving within the slice leaves its picture as it is."""

    def __init__(self, hand: HandWeights, loss: str) -> None:
        self.hand, self.name, self.fit = hand, loss, hand.fit(loss)
        self.cut = self.fit.slice(loss, through=self.fit.theta if hand.pivot.moves else hand.weights)
        self.box = (*hand.span(self.cut.pair[0]), *hand.span(self.cut.pair[1]))
        self.drag: Changes = {hand.fields[j]: POINTER[axis] for axis, j in enumerate(self.cut.pair)}

    def heights(self) -> tuple[float, float]:
        """About the lowest and the highest cost in the box: they set the colours and the levels."""
        data, box = self.fit.experiment.training, self.box
        some = data.rows(
            np.argsort(data.t)[np.linspace(0, len(data) - 1, min(len(data), 300), dtype=int)]
        )
        thetas = np.tile(self.hand.values, (21 * 21, 1))
        grid = np.meshgrid(np.linspace(*box[:2], 21), np.linspace(*box[2:], 21))
        thetas[:, self.cut.pair] = np.reshape(grid, (2, -1)).T
        costs = Objective(some, Recipe(self.name)).costs(self.hand.pivot.weights(thetas))
        # Walls that grow ever steeper would leave all the colour in one corner.
        high = np.quantile(costs, 0.6, method="lower") if self.fit.loss.stiffens else costs.max()
        return costs.min(), max(high, costs.min() + 1e-9)

    def relief(self) -> list[Mark]:
        """Shading and level lines; for a kinked loss, its creases too."""
        fit, color = self.fit, LOSS_COLORS[self.name]
        if not fit.loss.has_slope:
            return [marks.Tally(self.cut.constraints[fit.training_rows], color=color, opacity=0.6)]
        (low, high), work = self.heights(), max(2, len(fit.points))
        shares = np.linspace(0, 1, 9)
        ramp = [(low + share**2 * (high - low), color, 0.55 * share) for share in shares]
        levels = [stop for stop, _, _ in ramp[1:-1]]
        costs = self.cut.costs(GRID)
        drawn = [
            marks.Shading(costs, ramp, 32, work),
            self.cut.level_lines(costs, levels, color=color, width=1.2, opacity=1),
        ]
        if fit.loss.pieces and len(fit.points) <= MOST_LINES:
            for slope, level in fit.loss.pieces(fit.targets[:, 0]):
                creases = self.cut.constraints + (level / (slope * sign_of(fit.t)))[:, None] * [0, 0, 1]
                drawn.append(
                    marks.Lines(creases, color="ink", width=0.7, opacity=0.22, where=fit.is_training)
                )
        return drawn

    def downhill(self) -> Mark:
        """An arrow that is square to the level lines on screen."""
        fit, unit = self.fit, pixel(self.name)
        steepest = -((fit.slopes * fit.shares)[:, 0] @ self.cut.along_axes(fit.design)) * unit
        size = np.sqrt(steepest @ steepest)
        tip = self.cut.here + ARROW_PIXELS * steepest * unit / size
        return marks.Segments(
            self.cut.here, tip, arrow=True, color="accent", width=2, show=size > 0, legend="Downhill"
        )

    def map(self) -> Block:
        """The panel."""
        fit, here = self.fit, self.cut.here
        drawn = [
            *self.relief(),
            marks.Lines(
                [0, 1, -here[1]], color="accent", width=1, dashed=True, legend="Line of the side view"
            ),
            self.downhill(),
            marks.Handle(here, "Weights", f"handle-{self.name}", drag=self.drag, legend="Weights"),
        ]
        cost = Tagged(f"cost-{self.name}", number(fit.cost, 3, "fixed"))
        caption = Caption(
            say("The cost is {}.\n{}", cost, SHAPES.get(self.name, "")),
            help=_HELP + (_FOLDS if fit.loss.pieces else "") if fit.loss.has_slope else _STEPS,
        )
        panel = self.cut.panel(
            drawn,
            self.box,
            title=loss_name(fit.loss),
            tools=[],
            key=False,
            width=20,
            pad=0.02,
            drag=self.drag,
            caption=caption,
        )
        return replace(panel, equal=False)


def view(scene: Scene) -> View:
    """Maps that share one handle, beside the data and a cut through them all."""
    hand = HandWeights(scene)
    shown = [name for name in COMPARED if name in ALWAYS or is_open(scene, name)]
    terrains = {name: Terrain(hand, name) for name in shown}
    lead, maps = terrains[ZERO_ONE.name], [terrain.map() for terrain in terrains.values()]
    data = data_space(
        "data",
        lead.fit,
        title="Data",
        caption=Caption(class_key(lead.fit)),
        subject=(lead.fit.subject, "small"),
    )
    beside: list[Block] = [data, _cut(hand, terrains)]
    rows = 1 if len(maps) <= MOST_IN_A_ROW else 2
    if len(maps) % rows:  # the side view fills the gap in the grid
        maps.append(beside.pop())
    across = len(maps) // rows
    others = [replace(c.chips(scene, PANELS, ON_REQUEST), label="Also map")]
    more = c.fold(scene, "maps", "More losses", others, "Add the maps of other losses.")
    return View(
        controls=[data_row(scene, *hand.sliders(), more)],
        panels=[
            column(*beside, grow=1 if rows == 1 else 1.3),
            *(column(*maps[i::across]) for i in range(across)),
        ],
        status="A stronger colour means a higher cost. Arrows point downhill. "
        "Where would training get stuck?",
        hint="Drag in any map to move the weights.",
        first=["zero_one", "cross_entropy", "data"],
        fits=[Given(each.fit.experiment, each.fit.theta) for each in terrains.values()],
        probes={"theta": lead.fit.theta, "costs": lift([hand.fit(name).cost for name in COMPARED])},
    )


def _cut(hand: HandWeights, terrains: dict[str, Terrain]) -> Block:
    """The costs along the maps' dashed line."""
    cut = terrains[ZERO_ONE.name].cut
    j = cut.pair[0]
    values, thetas = hand.along(j)
    return sweep_panel(
        "cut",
        [
            marks.Path(
                pairs(values, each.fit.costs_at(thetas)),
                color=LOSS_COLORS[loss],
                width=2,
                legend=each.fit.loss.title,
            )
            for loss, each in terrains.items()
        ],
        (*hand.span(j), 0, 1.6),
        (Axis(cut.names[j]), Axis("cost")),
        hand.weights[j],
        None,
        title="Side view",
        subject=(cut.fit.subject, j),
        pad=0.02,
        drag={hand.fields[j]: POINTER[0]},
        tools=[cut.axes_list()],
        caption=Caption(
            "These are the costs along the dashed line of the maps.",
            "Which one is a staircase?",
            "Each curve has the colour of its loss. One weight changes along the axis, and the others "
            "stay as they are. Drag in the plot to change that weight.",
        ),
    )


TAB = Tab(
    "landscape",
    "Cost maps",
    view,
    help="A map of each loss's cost, for all values of two weights.",
    accepts=both_classes,
    fit=lambda scene: HandWeights(scene).fit("zero_one"),
    uses=(TEST, PAIR, *HAND_SET),
    defaults={DATA: "overlapping"},
    topics=[
        Topic(
            "landscapes",
            "The cost over weight space",
            "The count of mistakes is a staircase. Cross-entropy is a smooth valley.",
            group="losses",
            place=80,
            lesson="counting",
            panel="cross_entropy",
            words="loss landscape, cost surface, error surface, contour plot, level curves, "
            "cost function, objective function, empirical risk",
        ),
    ],
)
