"""Weight space: a slice through the current weights, along two of them.

The slice always passes through the weights on show, and the region is cut from the very constraints
that classify the points. So the handle is in the region exactly when no training point is wrong.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Unpack

import numpy as np

from core.arrays import Array, LiveArray
from core.losses import sign_of
from core.once import once
from core.rounding import dot
from core.scaling import Scaling
from playground.charts import layers
from playground.charts.live import LiveFit
from playground.charts.live_run import NEW_COST, NEW_POINTS, faded, fading
from playground.charts.pivot import Pivot
from playground.charts.trail import trail
from playground.formulas.formula import GRID, POINTER, count, lift, region, window
from playground.scene.kinds import Numbers
from playground.stage import marks
from playground.stage.controls import Select
from playground.stage.layout import Axis, Block, Box, Caption, Panel, PanelOptions, bounds
from playground.stage.marks import Coordinates, Mark, Marks, Stroke
from playground.stage.text import Offer, Tagged, Words, either, number, say

MOST_LINES = 60
"""More constraints than this would hide the picture; the region is still cut by all of them."""
FEW_WEIGHTS = 3
"""A bias and two weights. A slice of more says little, as it holds most of them still."""

_HELP = (
    "Each spot here is one whole model: its position gives two of the weights. Any other weights are "
    "held at their present values, so this is a slice. The training path and the best fit have other "
    "values for those, so you see their shadows on the slice."
)


class Slice:
    """The plane along two weights of a linear model with one score, as the panel `name`.

    `picker` is the setting that chooses the two, and `chosen` is its value, if it has one. The plane
    passes `through` some weights: by default, the fit's own. Where the fit has a pivot, z there stands
    in for the bias, on an axis or held. Other `axes` can take the place of that rule.
    """

    def __init__(
        self,
        name: str,
        fit: LiveFit,
        picker: Numbers,
        chosen: Sequence[float],
        through: LiveArray | Sequence[LiveArray] | None = None,
        axes: Pivot | None = None,
    ) -> None:
        self.name, self.fit, self.picker = name, fit, picker
        size, bias = fit.model.size, fit.experiment.recipe.bias
        self.choices = list(combinations(range(size), 2))
        usual = (1, 2) if size > 2 and (fit.is_plain or not bias) else (0, size - 1)
        asked = tuple(map(int, chosen))
        self.pair = list(asked if bias and asked in self.choices else usual)
        self.pivot = axes or Pivot(fit.pivot, fit.experiment.features)
        self.basis = self.pivot.weights(np.eye(size)[self.pair])
        through = fit.theta if through is None else through
        if self.pivot.moves:
            through = self.pivot.coordinates(lift(through))
        self._through = through
        held = lift([0.0 if j in self.pair else through[j] for j in range(size)])
        self.held = self.pivot.weights(held)
        """The weights that are not on an axis. Moving within the plane does not touch this formula."""
        self.here = self.place(fit.theta)

    def place(self, thetas: LiveArray) -> LiveArray:
        """Where weights, (size,) or (k, size), are projected onto the slice."""
        return thetas @ self.pivot.coordinates(np.eye(self.fit.model.size))[:, self.pair]

    def moved(self, theta: LiveArray, at: LiveArray) -> LiveArray:
        """The weights `theta`, moved within their own slice to positions (..., 2)."""
        axes = np.eye(self.fit.model.size)[self.pair]
        return self.pivot.weights(np.where(axes.any(axis=0), at @ axes, self.pivot.coordinates(theta)))

    def along_axes(self, design: LiveArray) -> LiveArray:
        """(n, 2): how fast each example's score changes along the two axes."""
        return design @ self.basis.T if self.pivot.moves else design[:, self.pair]

    def weights_at(self, at: LiveArray) -> LiveArray:
        """Whole parameter vectors for positions (..., 2) in the slice."""
        thetas: Array = self.held + at @ self.basis
        return thetas

    def costs(self, at: LiveArray) -> LiveArray:
        """The cost at positions (k, 2) in the slice."""
        return self.fit.costs_at(self.weights_at(at))

    @once
    def constraints(self) -> LiveArray:
        """(n, 3): example i is on its own side where a·u + b·v + c > 0, or = 0 if it is positive."""
        fit = self.fit
        offset = dot(fit.design, self.held) - fit.loss.threshold
        rows = np.concatenate([self.along_axes(fit.design), offset[:, None]], axis=1)
        planes: Array = rows * sign_of(fit.t)[:, None]
        return planes

    def feasible(self, rows: LiveArray | None = None, within: Array | None = None) -> LiveArray:
        """The polygon that these examples (by default the training points) allow, within the view."""
        rows = self.fit.training_rows if rows is None else rows
        box = window(self.name) if within is None else within
        return region(self.constraints[rows], self.fit.t[rows] == 0, box)

    @property
    def equal(self) -> bool:
        """Whether the two weights are of one unit."""
        return self.fit.is_plain and (
            not self.fit.points.has_units or (self.fit.one_unit and 0 not in self.pair)
        )

    def contours(self) -> Mark | None:
        """Level lines of the cost in this slice, each twice as far above the lowest as the last."""
        experiment = self.fit.experiment
        if not experiment.objective or not experiment.loss.has_slope:
            return None
        floor = np.min(self.fit.run.costs)
        if experiment.best:
            floor = np.where(NEW_COST, floor, experiment.best.cost)
        rise = self.fit.costs_at(lift(np.zeros((1, experiment.model.size))))[0] - floor
        levels = floor + np.where(rise > 1e-9, rise, 0.5) * 2.0 ** np.arange(-7, 6)
        return self.level_lines(self.costs(GRID), levels)

    def handle(self) -> Mark:
        """The fit's weights, to be dragged."""
        free = np.r_[self.fit.experiment.recipe.bias, np.ones(self.fit.model.size - 1)]
        drag = self.fit.changes_for(self.weights_at(POINTER) * free)
        return marks.Handle(self.here, "Weights", "weight-handle", drag=drag, legend="Weights")

    @property
    def origin(self) -> Array:
        """Zero weights, with the bias that descent starts from."""
        theta: Array = self.fit.experiment.recipe.start_bias * np.eye(self.fit.model.size)[0]
        return theta

    def box_around(self, thetas: Array, room: float = 0.25) -> Box:
        """Room for the origin and for these weights (k, size), plus a share of their reach."""
        x = self.fit.experiment.data.x
        at = self.place(np.vstack([thetas, self.origin]))
        reach = self.evened(np.abs(at - at[-1]).max(axis=0))
        spreads = np.r_[1, Scaling.standard(x).spread if len(x) else np.ones(x.shape[1])]
        reach = np.where(reach > 0, reach, 3 / spreads[self.pair])
        return bounds(at + room * reach, at - room * reach)

    def run_box(self) -> Box:
        """Room for the path and the optimum; for a runaway, its first steps."""
        run, best = self.fit.experiment.run, self.fit.experiment.best
        thetas = run.thetas
        if run.stop == "diverged":
            thetas = thetas[np.abs(run.costs) <= 30 * max(np.abs(run.costs[:2]).min(), 1e-9)][:200]
        return self.box_around(np.vstack([thetas, *([best.theta] if best else [])]))

    def evened(self, reach: Array) -> Array:
        """A distance along each axis, made the same for both if they are of one unit."""
        return np.full(2, reach.max()) if self.equal else reach

    def level_lines(self, values: LiveArray, levels: Coordinates, **look: Unpack[Stroke]) -> Mark:
        """Contours of a mean over the examples, given at the positions GRID."""
        usual: Stroke = {"color": "muted", "width": 1, "opacity": 0.5, "layer": layers.CONTOURS}
        return marks.Contours(
            values, levels, 60, max(2, int(self.fit.loss.work * len(self.fit.points))), **(usual | look)
        )

    def star(self) -> list[Mark]:
        """The optimum, projected onto the slice. All-zero weights are not worth a star."""
        best = self.fit.experiment.best
        if not best or self.fit.loss.zero_is_optimal:
            return []
        at, opacity = self.place(best.theta), fading(NEW_COST)
        return [
            marks.Dots(at, 10, "star", color="ink", opacity=opacity, layer=layers.OPTIMUM),
            marks.Label(at, "best fit", (0, -25), opacity=opacity, layer=layers.OPTIMUM),
        ]

    @property
    def names(self) -> list[str]:
        """Each weight's name, with its feature unless that is just an input."""
        names, features = self.fit.weight_names, self.fit.experiment.features
        if self.fit.is_plain:
            return [self.pivot.name, *names[1:]]
        return [
            self.pivot.name,
            *(f"{n} ({f.title})" for n, f in zip(names[1:], features, strict=True)),
        ]

    def axes_list(self) -> Block | None:
        """The list that picks the axes. With many weights, it changes one axis at a time."""
        names = self.names
        offered = [pair for pair in self.choices if len(names) <= 7 or set(pair) & set(self.pair)]
        choices = [(pair, " and ".join(names[j] for j in pair)) for pair in offered]
        free = len(choices) > 1 and self.fit.experiment.recipe.bias
        return Select(self.picker.name, self.picker.label, self.pair, choices) if free else None

    @property
    def probes(self) -> dict[str, Array]:
        """The region and the handle's place, for tests."""
        return {"region": self.feasible(), "handle": self.here}

    def readout(self) -> Words:
        """The weights, saying which are held. Of many, only the two on the axes."""
        names = self.fit.weight_names
        listed = range(len(names)) if len(names) <= 4 else self.pair
        moving, has_units = np.abs(self.basis).max(axis=0) > 0, self.fit.points.has_units
        values = [
            [
                names[j],
                " = ",
                number(self.fit.theta[j], self.fit.digits)
                if has_units
                else number(self.fit.theta[j], 3, "fixed"),
                "" if moving[j] else " (held)",
            ]
            for j in listed
        ]
        rest = "" if len(names) <= 4 else "; the others are held where they are"
        rest += (
            f"; {self.pivot.name} is held"
            if self.pivot.moves and 0 not in self.pair and not rest
            else ""
        )
        return Tagged(
            "readout-weights",
            [*([(", " if i > 0 else ""), Tagged("unbroken", v)] for i, v in enumerate(values)), rest],
        )

    def panel(self, drawn: Marks, box: Box, **options: Unpack[PanelOptions]) -> Panel:
        """A panel on the slice's axes that shows at least `box`."""
        names = self.names
        at: list[Words] = [
            [
                f", at {names[j]} = ",
                number(self._through[j], self.fit.digits if self.fit.points.has_units else 3),
            ]
            for j in range(len(names))
            if j not in self.pair
        ]
        return Panel(
            self.name,
            "Weight space" if len(names) <= FEW_WEIGHTS else f"Two of the {len(names)} weights",
            drawn,
            box,
            *(Axis(names[j]) for j in self.pair),
            subject=(self.fit.subject, self.pair, names),
            key=True,
            equal=self.equal,
            tools=[self.axes_list()],
            caption=Caption(help=_HELP),
            figure_title=["Weight space", at] if len(at) == 1 else None,
        ).but(**options)


def constraint_lines(cut: Slice, where: LiveArray | None = None) -> list[Mark]:
    """Each example's line: dashed where it is an open edge. The focus shows its allowed side."""
    fit, planes = cut.fit, cut.constraints
    n = len(fit.points)
    if where is None:
        where = fit.is_training
    if n > MOST_LINES:
        where = where & fit.thinned(MOST_LINES)
    faint = float(np.clip(2.2 / np.sqrt(min(n, MOST_LINES) or 1), 0.2, 0.9))
    lit = fit.t[fit.focus]
    return [
        marks.Lines(
            planes,
            n <= 6,
            color=fit.t,
            dashed=(fit.t == 0) & (n <= MOST_LINES),
            opacity=faint,
            width=1.5 if n <= 6 else 1,
            where=where,
            examples=True,
            layer=layers.LINES,
            legend="Lines of {}",
        ),
        marks.Lines(
            planes[fit.focus],
            side=True,
            width=3,
            color=lit,
            dashed=lit == 0,
            show=fit.has_focus,
            legend="Line of the selected example",
        ),
    ]


def separating_offer(fit: LiveFit) -> Offer:
    """For separable data: words that put on show weights that get every training point right."""
    verdict = fit.experiment.verdict
    assert verdict is not None and verdict.theta is not None
    theta = np.r_[verdict.theta[0] * fit.experiment.recipe.bias + fit.loss.threshold, verdict.theta[1:]]
    return Offer("Show weights that get all right", fit.changes_for(theta))


def erring_penalty(fit: LiveFit) -> str:
    """The penalty's title, if it is why the optimum gets separable points wrong; or else nothing."""
    experiment, objective = fit.experiment, fit.experiment.objective
    # Without their penalty, the other losses end with every point right. Least squares need not.
    if fit.loss.quadratic or not (objective and objective.alpha and experiment.best):
        return ""
    errs = experiment.errors(experiment.best) and experiment.verdict and experiment.verdict.separable
    return objective.penalty.title if errs else ""


def _out_of_view(fit: LiveFit) -> Words:
    """Why separable data shows no green."""
    why = "No green is in view. "
    if penalty := erring_penalty(fit):
        why = f"The {penalty} penalty keeps the fit out of the green. "
    if fit.loss.threshold and not fit.experiment.recipe.bias:  # the verdict is for a threshold of 0
        return why
    return [why, separating_offer(fit), "."]


def weight_space(cut: Slice) -> Panel:
    """The whole panel for a binary classifier."""
    fit, verdict = cut.fit, cut.fit.experiment.verdict
    polygon = cut.feasible()
    inseparable = verdict is not None and not verdict.separable
    by_errors = inseparable or not fit.loss.has_slope
    shaded = (count(polygon) > 0) & (count(fit.training_rows) > 0)
    middle = np.mean(polygon, axis=0)
    green = None if inseparable else layers.FEASIBLE
    drawn = [
        marks.Tally(cut.constraints[fit.training_rows], opacity=0.5, layer=layers.ERRORS)
        if by_errors
        else None,
        marks.Area(polygon, color="good", opacity=0.24, show=shaded, layer=green),
        cut.contours(),
        *constraint_lines(cut),
        *trail(cut.place(fit.run.thetas), fit.frame),
        *cut.star(),
        marks.Label(middle, "all right", color="good", show=shaded, layer=green),
        cut.handle(),
    ]
    meaning: Words = "Each spot is one classifier."
    if inseparable:
        meaning = faded(say("**Not separable**: no weights get every point right."), NEW_POINTS)
    elif verdict:
        meaning = either(shaded, faded(_out_of_view(fit), NEW_COST), meaning)
    some = f" Only about {MOST_LINES} points can have a line." if len(fit.points) > MOST_LINES else ""
    caption = Caption([meaning, " Now ", cut.readout(), ".", some])
    return cut.panel(drawn, cut.run_box(), caption=caption)
