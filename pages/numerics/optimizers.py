"""Optimisers: they race from one start down the same valley."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from core.optimizers import OPTIMIZERS, Optimizer
from core.pace import elongation, steps_to_arrive
from core.penalties import NONE
from core.rates import stable_limit
from pages.numerics.models import ONE_SCORE_DATA, one_of_the, smooth_losses
from pages.numerics.valley import HELP, Valley, models_panel, something_to_fit
from playground.charts.data_space import prediction
from playground.charts.live_run import NEW_RUN, faded
from playground.charts.trail import trail
from playground.experiments.experiment import Experiment, experiment_of
from playground.formulas.formula import lift, pairs, window
from playground.parts import toolbars
from playground.parts.advice import advice, tries
from playground.parts.endings import caveat, verdict
from playground.parts.status import at_end
from playground.scene import Scene
from playground.scene.kinds import Number
from playground.scene.settings import DATA, DECAY, LOSS, PLAYBACK, RATE, STANDARDIZE, START, STEP, STEPS
from playground.scene.viewing import HIDE, PAIR
from playground.stage import controls as c
from playground.stage import marks
from playground.stage.layout import (
    Axis,
    Block,
    Caption,
    Retraining,
    Table,
    View,
    card,
    column,
    row,
)
from playground.stage.marks import Changes, Layer, Mark
from playground.stage.text import Offer, Tagged, Toned, Words, either, number, say
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

USUAL_STEPS, MOST_STEPS = 100, 500
DATASETS = ("far_line", *(name for name in ONE_SCORE_DATA if name != "line"))
"""The first has a narrow valley. The plain line would have the same thumbnail."""
TUNED_RATES = {("far_line", "adam"): 0.5}
"""By dataset and optimiser. Adam moves about its rate in a step, and this valley is a long one."""
ARRIVED = 1e-3
"""A run has arrived once it stays within this share of the way from the minimum to its first cost."""
COLORS = dict(zip(OPTIMIZERS, cycle(("accent", "class2", "umber", "bad", "olive")), strict=False))
RATES = {
    name: Number(
        f"{name}_rate",
        optimizer.title,
        1.0,
        RATE.low,
        RATE.high,
        tied_to=RATE.tied_to,
        automatic=True,
        help=f"The learning rate ‹η› of this optimiser. {optimizer.about}",
    )
    for name, optimizer in OPTIMIZERS.items()
}
_COSTS_HELP = (
    "Each optimiser's cost at each step, less the minimum if there is one. The axis counts in powers "
    "of ten. A step of Newton's method takes more work than a step of the others."
)
_TABLE_HELP = (
    "A run has arrived once its cost stays very near the minimum: within a thousandth of the way from "
    "the minimum to the cost at the start. Change the rates under Rates."
)


class Runner:
    """One optimiser's run from the valley's start."""

    def __init__(self, scene: Scene, valley: Valley, optimizer: Optimizer) -> None:
        self.optimizer, self.valley, self.color = optimizer, valley, COLORS[optimizer.name]
        usual = experiment_of(scene, steps=0, start=None, optimizer=optimizer.name)
        limit = stable_limit(usual.objective) if usual.objective else None
        self.usual_rate = float(f"{0.9 * limit:.3g}") if limit else usual.recipe.rate
        """For plain descent it is just under the limit, as on Learning rate."""
        if scene.points.classes is None and not scene.points.has_units:
            self.usual_rate = TUNED_RATES.get((scene[DATA], optimizer.name), self.usual_rate)
        self.rate = scene.get(RATES[optimizer.name], self.usual_rate)
        self.fit = SceneFit(
            scene, name=optimizer.name, optimizer=optimizer.name, rate=self.rate, start=valley.start
        )
        self.layer = Layer(optimizer.name, optimizer.title, "line", self.color, optimizer.about)
        self.excess = self.fit.run.costs - valley.lowest
        self.arrival = steps_to_arrive(self.fit.run.steps, self.excess, ARRIVED)
        """NaN if it does not arrive."""

    def slider(self) -> Block:
        """The slider for this optimiser's rate."""
        span = self.usual_rate / 30, self.usual_rate * 10
        return c.slider(self.fit.scene, RATES[self.optimizer.name], span, log=True, value=self.rate)

    @property
    def retraining(self) -> Retraining | None:
        """The browser follows the start and the steps. Rates depend on the points, so Python does."""
        usual = self.fit.retraining
        own: Changes = {RATE: self.rate, DECAY: 0, START: self.valley.usual_start.tolist()}
        return usual and replace(usual, settings={**usual.settings, **own}, any_points=False)


def runners(scene: Scene, valley: Valley) -> list[Runner]:
    """One for each optimiser that suits the loss."""
    suited = (each for each in OPTIMIZERS.values() if not each.refusal(valley.calm.loss, NONE, 0, None))
    return [Runner(scene, valley, optimizer) for optimizer in suited]


def valley_of(scene: Scene) -> Valley:
    """The valley as the optimisers meet it."""
    return Valley(scene, "optimizers", as_trained=True)


def view(scene: Scene) -> View:
    """The paths over the cost's level lines, the cost at each step, and the models."""
    valley = valley_of(scene)
    race = runners(scene, valley)
    rates = [*(each.slider() for each in race), c.slider(scene, STEPS, (10, MOST_STEPS), log=True)]
    about = "Each optimiser's learning rate, and the length of the race."
    controls = row(
        *toolbars.data(scene, DATASETS, split=False),
        c.select(scene, LOSS, smooth_losses(scene)),
        c.toggle(scene, STANDARDIZE),
        c.fold(scene, "rates", "Rates", rates, about),
    )
    steps = np.unique(np.concatenate([each.fit.run.steps for each in race]))
    return View(
        controls=[controls],
        panels=[_paths(valley, race), _costs(valley, race), column(_table(race), _data(race))],
        footer=[c.playbar(scene, STEP, steps, [], [], title="", reset={START: None})],
        status=_mishap(race, _status(valley)),
        hint="Drag the start, and press Play. The key shows or hides each path.",
        retrained=[each.retraining for each in race],
        fits=[each.fit.shown(each.optimizer.title) for each in race],
        probes=race[0].fit.probes
        | {each.optimizer.name: each.fit.theta for each in race}
        | {f"{each.optimizer.name} path": each.fit.run.thetas for each in race},
    )


def _paths(valley: Valley, race: Sequence[Runner]) -> Block:
    cut = valley.cut
    drawn: list[Mark | None] = [cut.contours()]
    for each in race:
        path, frame = cut.place(each.fit.run.thetas), each.fit.frame
        walk = [
            *trail(path, frame, each.color, 1.8, dotted=True),
            marks.Dots(path[frame], 5, color=each.color),
        ]
        drawn += [replace(mark, layer=each.layer) for mark in walk]
    drawn += [valley.star(), *valley.start_handle(valley.start)]
    caption = Caption(
        "Each dot is one step. All optimisers leave from the same start.",
        "Which turns back most?",
        HELP,
    )
    panel = cut.panel(drawn, valley.box, pad=0, caption=caption, width=18, grow=1.35)
    if not valley.is_standardised:
        return panel
    names = valley.calm.weight_names
    x, y = (Axis(f"standardised {names[j]}") for j in cut.pair)
    title = "Standardised weights"
    return replace(panel.but(title=title, subject=(panel.subject, title)), x=x, y=y, equal=True)


def _costs(valley: Valley, race: Sequence[Runner]) -> Block:
    experiment = race[0].fit.experiment
    start = experiment.run.costs[0] - valley.lowest
    first = np.log10(start) if start > 0 else 0.0
    low = first - (7 if valley.best else 4)
    seen = window("costs")
    floor = 10.0 ** (seen[2] - 3)  # out of sight, for a cost that is at its minimum: 0 has no logarithm
    drawn: list[Mark] = []
    for each in race:
        curve = pairs(each.fit.run.steps, np.log10(np.maximum(each.excess, floor)))
        drawn += [
            marks.Path(curve, color=each.color, width=2, layer=each.layer),
            marks.Dots(curve[each.fit.frame], 5, color=each.color, layer=each.layer),
        ]
    if valley.best:
        goal = np.log10(np.maximum(ARRIVED * race[0].excess[0], 1e-300))
        drawn += [
            marks.Lines(lift([0, 1, -goal]), color="muted", width=1, dashed=True),
            marks.Label(pairs(seen[1], goal), "arrived", (-8, -12), "right", color="muted"),
        ]
    caption = Caption("The sooner a curve falls, the faster that optimiser is.", help=_COSTS_HELP)
    return valley.costs_panel(drawn, experiment.recipe.steps, low, first + 1, caption)


def _table(race: Sequence[Runner]) -> Block:
    def outcome(each: Runner) -> Words:
        when: Words = ["step ", number(each.arrival, style="whole")] if each.valley.best else "never"
        late = either(
            each.fit.run.has("diverged"), "not yet" if each.valley.best else "never", "diverges"
        )
        return Tagged(f"arrival-{each.optimizer.name}", either(np.isnan(each.arrival), when, late))

    rows = [
        [Toned(each.color, Toned("strong", each.optimizer.title)), number(each.rate), outcome(each)]
        for each in race
    ]
    table = Table("race", ["", "rate", "arrives"], rows)
    return card("race", "The race", [table], grow=0, help=_TABLE_HELP, width=17)


def _data(race: Sequence[Runner]) -> Block:
    lines = [prediction("data", each.fit, color=each.color, width=2, layer=each.layer) for each in race]
    return models_panel(race[0].fit, lines, " Each line is one model at the step on show.")


def narrowness(valley: Valley) -> float:
    """How many times longer than wide the valley's floor is, in the slice."""
    objective = valley.calm.experiment.objective
    assert objective is not None
    return elongation(objective, valley.centre, valley.cut.basis)


def _status(valley: Valley) -> Words:
    """The shape of the valley, which decides the race."""
    calm = valley.calm
    if calm.experiment.cause == "no minimum":
        return verdict(calm.experiment, "no minimum")
    ratio = narrowness(valley)
    if not ratio < 1e6:
        return "The valley has a flat floor: many weights have the lowest cost."
    if ratio < 1.05:
        return "The valley is round, so straight downhill leads straight to the bottom."
    shape = say(
        "The valley is {} times as long as it is wide, so straight downhill misses the bottom.",
        Tagged("narrowness", number(ratio, 2)),
    )
    if valley.is_standardised:
        return [shape, " Standardising evens out the sizes of features, but not what they share."]
    rounder = narrowness(valley_of(calm.scene.but(standardize=True))) < ratio / 1.1
    return [shape, tries(Offer("standardising", {STANDARDIZE: True}) if rounder else None)]


def _mishap(race: Sequence[Runner], otherwise: Words) -> Words:
    """At the end of a run that broke down: why it did, and a rate at which it does not."""
    lost = next((each for each in race if each.fit.experiment.breakdown), None)
    if lost is None:
        return otherwise
    field = RATES[lost.optimizer.name]
    rates = [float(f"{share * lost.usual_rate:.3g}") for share in (1, 0.3, 0.1)]
    offers = [Offer(["a rate of ", number(rate)], {field: rate}) for rate in rates if rate < lost.rate]

    def rerun(scene: Scene) -> Experiment:
        return experiment_of(scene, **lost.fit.overrides | {"rate": scene[field]})

    name = Toned(lost.color, f"{lost.optimizer.title}:")
    why: Words = [name, caveat(lost.fit.experiment), advice(lost.fit, rerun, offers)]
    return either(at_end(lost.fit), otherwise, faded(why, NEW_RUN))


TAB = Tab(
    "optimizers",
    "Optimisers",
    view,
    help="Gradient descent, momentum, Adam and Newton's method race down one valley.",
    accepts=something_to_fit,
    uses=(LOSS, STANDARDIZE, STEPS, *PLAYBACK, PAIR, *RATES.values()),
    defaults={
        DATA: "far_line",
        HIDE: "adam",  # its path would cover the others
        STEPS: USUAL_STEPS,
        STANDARDIZE: lambda scene: scene.points.is_badly_scaled(10_000),
    },
    limits={LOSS: one_of_the(smooth_losses), STEPS: lambda scene: min(scene[STEPS], MOST_STEPS)},
    topics=[
        Topic(
            "standardising",
            "Standardising the features",
            "Features on one scale make the valley round, so descent is quick.",
            group="descent",
            place=35,
            lesson="optimizers",
            panel="optimizers",
            words="feature scaling, normalisation, z-score, condition number, ill-conditioned",
            settings={"standardize": True, "descent_rate": 0.5, "hide": "momentum,adam,newton"},
        ),
        Topic(
            "optimizers",
            "Momentum, Adam and Newton",
            "In a narrow valley, they arrive well before plain descent.",
            group="descent",
            place=40,
            lesson="optimizers",
            panel="optimizers",
            words="optimiser, Newton's method, Hessian, second order, heavy ball, adaptive rate",
            settings={"hide": "none"},
        ),
    ],
)
