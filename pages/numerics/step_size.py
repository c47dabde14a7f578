"""Learning rate: one rate takes batch descent on a convex cost from a crawl to divergence."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.losses import CROSS_ENTROPY
from core.pace import limit_is_sharp, pace
from core.rates import stable_limit
from pages.numerics.models import (
    data_and_model,
    one_of_the,
    smooth_losses,
    standardising,
)
from pages.numerics.valley import HELP, Valley, models_panel, something_to_fit
from playground.charts.data_space import prediction
from playground.charts.trail import trail
from playground.experiments.experiment import Experiment, experiment_of
from playground.formulas.formula import lift
from playground.parts import readouts
from playground.parts.advice import advice
from playground.parts.endings import verdict
from playground.parts.one_run import with_fit
from playground.parts.status import at_end, progress
from playground.scene import Scene
from playground.scene.kinds import Flag
from playground.scene.settings import (
    ALPHA,
    DATA,
    LOSS,
    PENALTY,
    PLAYBACK,
    RATE,
    STANDARDIZE,
    STEP,
    STEPS,
)
from playground.scene.viewing import PAIR
from playground.stage import marks
from playground.stage.controls import Button, slider
from playground.stage.layout import Block, Caption, Readout, View, row
from playground.stage.marks import Mark
from playground.stage.text import Tagged, Words, either, number, say
from playground.tabs.fits import SceneFit
from playground.tabs.page import whole_scene
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

USUAL_STEPS, MOST_STEPS = 40, 70
"""Every step is drawn, so runs are short."""

PROXIMAL = Flag("proximal", "Proximal step", False)
"""Whether an L2 penalty shrinks the weights after each step, as it does on the other tabs."""
SHARES = {
    "Crawl": ("crawls", (0.02, 0.002)),
    "Direct": ("direct", (0.5, 0.3)),
    "Zigzag": ("zigzags", (0.9, 0.97)),
    "Diverge": ("diverges", (1.03,)),
}
"""For each button on a quadratic cost: the pace that it promises, and shares of the limit to try."""

BUTTON_HELP = {
    "Crawl": "Set a rate so low that descent hardly moves.",
    "Direct": "Set a rate at which descent goes straight down, if this data has one.",
    "Zigzag": "Set a rate just under the limit, at which the steps overshoot and turn back.",
    "Diverge": "Set a rate just over the limit, at which the cost grows and grows.",
    "Near the limit": "Set a rate just under the limit, at which the cost is still sure to fall.",
    "Far past it": "Set a rate of 30 times the limit.",
    "No minimum": "Use logistic regression on points that a line separates. Its cost falls for ever.",
}
PACES = {
    "crawls": "Crawling: every step goes downhill, but the steps are too short.",
    "direct": "Straight down: the cost falls at every step, and the path never turns back.",
    "zigzags": "Zigzag: each step crosses the valley and the next turns back, but the cost falls.",
    "bounces": "Bouncing: the steps are so long that the cost does not settle.",
    "diverges": "Diverging: each step misses the minimum by more than the last, so the cost grows.",
}
_COSTS_HELP = (
    "The cost at each step, less its minimum if it has one. The axis counts in powers of ten, so a "
    "straight line means that it changes by the same factor at each step."
)


def view(scene: Scene) -> View:
    """The path over the cost's level lines, the cost at each step, and the model."""
    # The slice, the optimum and the limit come from a run that the slider does not touch.
    valley, limit = Valley(scene), _limit(scene)
    choices = _choices(scene, valley)
    fit = SceneFit(scene, **choices)

    def pace_at(other: float) -> str:
        return _pace(experiment_of(scene, **choices | {"rate": other}), valley)

    numbers = [
        Readout("cost", number(fit.cost, 4), "The mean loss of the points, plus any penalty."),
        Readout(
            "rate limit",
            number(limit or np.nan, 5),
            "At any rate below this, the cost is sure to fall at every step.",
        ),
    ]
    line = prediction("data", fit, color="ink", width=2.5, legend="Fit")
    words = " The line is the model at the step on show."
    shown = View(
        controls=[
            row(
                *data_and_model(fit, smooth_losses(scene)),
                standardising(scene),
                _paces(fit, limit, pace_at) if limit else None,
            )
        ],
        panels=[_weights(fit, valley), _costs(fit, valley, limit), models_panel(fit, [line], words)],
        footer=[_rate(fit, limit) if limit else None, readouts.run_bar(fit, numbers, even=True)],
        status=_status(fit, valley),
        hint="Move the Rate slider, or drag the start.",
    )
    return with_fit(shown, fit)


def _is_proximal(scene: Scene) -> bool:
    """L1 has no gradient at 0, so it always takes a proximal step."""
    return scene[PROXIMAL] or scene[PENALTY] != "l2"


def _limit(scene: Scene) -> float | None:
    untrained = experiment_of(scene, steps=0, rate=None, start=None, proximal=_is_proximal(scene))
    return stable_limit(untrained.objective) if untrained.objective else None


def _choices(scene: Scene, valley: Valley) -> dict[str, Any]:
    """How this tab's run differs from the scene's usual one."""
    return {
        "rate": scene.get(RATE, _rounded(0.9 * (_limit(scene) or 1))),
        "steps": min(scene.get(STEPS, USUAL_STEPS), MOST_STEPS),
        "decay": False,
        "start": valley.start,
        "proximal": _is_proximal(scene),
    }


def _rerun(scene: Scene) -> Experiment:
    return experiment_of(scene, **_choices(scene, Valley(scene)))


def _rounded(rate: float) -> float:
    return float(f"{rate:.3g}")


def _rate(fit: SceneFit, limit: float) -> Block:
    """The slider, which stands beside the play bar so that every screen shows it."""
    span = (limit / 60, limit * (1.6 if fit.loss.quadratic else 40))
    rate, ticks = fit.experiment.recipe.rate, [(limit, f"limit {limit:.5g}")]
    return slider(fit.scene, RATE, span, log=True, value=rate, ticks=ticks, wide=True)


def _paces(fit: SceneFit, limit: float, pace_at: Callable[[float], str]) -> Block:
    """A button for each thing that can happen. One that cannot on this data is off."""

    def rate_for(wanted: str, shares: tuple[float, ...]) -> float | None:
        tried = (_rounded(share * limit) for share in shares)
        return next((rate for rate in tried if pace_at(rate) == wanted), None)

    squared = fit.loss.quadratic
    rates = {name: rate_for(*SHARES[name]) for name in (SHARES if squared else ["Crawl"])}
    if not squared:
        rates |= {"Near the limit": _rounded(0.99 * limit), "Far past it": _rounded(30 * limit)}
    separable = whole_scene(fit.scene, {DATA: "blobs", LOSS: CROSS_ENTROPY.name})
    buttons = [
        Button(name, {RATE: rate, STEP: None}, name="paces", help=BUTTON_HELP[name], enabled=bool(rate))
        for name, rate in rates.items()
    ]
    return row(
        *buttons, Button("No minimum", separable, name="separable", help=BUTTON_HELP["No minimum"])
    )


def _weights(fit: SceneFit, valley: Valley) -> Block:
    thetas, cut = fit.experiment.run.thetas, valley.cut
    path = lift(cut.place(thetas))
    drawn: list[Mark | None] = [
        cut.contours(),
        *trail(path, fit.frame, width=1.8, dotted=True),
        valley.star(),
        marks.Dots(path[fit.frame], 5, ring=True, color="ink", legend="This step"),
        *valley.start_handle(thetas[0]),
    ]
    words = "Each purple dot is one step of descent. The rate sets how long the steps are."
    return cut.panel(drawn, valley.box, pad=0, caption=Caption(words, help=HELP), width=18)


def _costs(fit: SceneFit, valley: Valley, limit: float | None) -> Block:
    run, steps = fit.experiment.run, fit.experiment.recipe.steps
    excess = run.costs - valley.lowest
    first = np.log10(excess[0]) if excess[0] > 0 else 0.0
    low, high = first - (8 if valley.best else 4), first + 2
    curve = lift(np.column_stack([run.steps, np.log10(np.maximum(excess, 10 ** (low - 3)))]))
    drawn = [
        marks.Lines([0, 1, -first], color="muted", width=1, dashed=True),
        marks.Label([steps, first], "at the start", (-4, 10), "right", color="muted"),
        marks.Path(curve, color="accent", width=2, legend="Training"),
        marks.Dots(curve, 2.5, color="accent"),
        marks.Dots(curve[fit.frame], 5, ring=True, color="ink", legend="This step"),
    ]
    named = Tagged("rate-limit", number(limit or np.nan, 5))
    words = "If the rate is below the limit, {}, the cost is sure to fall."
    question, objective = "Does a higher rate still work?", valley.calm.experiment.objective
    if objective and limit_is_sharp(objective):
        words = "Descent settles if the rate is below the limit, {}. Above it, the cost grows."
        question = "Which rate is fastest?"
    caption = Caption(say(words, named), question, _COSTS_HELP) if limit else Caption(help=_COSTS_HELP)
    return valley.costs_panel(drawn if limit else [], steps, low, high, caption)


def _pace(experiment: Experiment, valley: Valley) -> str:
    assert experiment.objective, "The tab accepts only data that can be fitted."
    return pace(experiment.objective, experiment.run, valley.lowest)


def _status(fit: SceneFit, valley: Valley) -> Words:
    """Where the run stands; at its end, the shape of its path."""
    kind = _pace(fit.experiment, valley)
    words: Words = PACES[kind]
    rate, limit = fit.experiment.recipe.rate, fit.experiment.run.rate_limit or np.inf
    if kind == "crawls" and fit.loss.quadratic and rate > 0.4 * limit:
        # No rate mends this: a higher one overshoots where the cost is steep.
        narrow = "Crawling: the valley's steep sides limit the rate, and its floor is almost flat."
        words = [narrow, advice(fit, _rerun)]
    if valley.calm.experiment.no_optimum and fit.experiment.cause == "no minimum":
        words = [verdict(fit.experiment, "no minimum"), advice(fit, _rerun)]
    return either(at_end(fit), progress(fit), words)


TAB = Tab(
    "rate",
    "Learning rate",
    view,
    help="How the learning rate decides whether descent crawls, settles or flies off.",
    accepts=something_to_fit,
    uses=(LOSS, PENALTY, ALPHA, STANDARDIZE, RATE, *PLAYBACK, PAIR),
    # A narrow valley is the topic here, so it stays until it is too narrow to draw.
    defaults={STANDARDIZE: lambda scene: scene.points.is_badly_scaled(10_000)},
    limits={LOSS: one_of_the(smooth_losses)},
    from_links=[STEPS, PROXIMAL],
    topics=[
        Topic(
            "learning-rate",
            "The learning rate",
            "Short steps crawl, long ones zigzag, and longer ones fly off.",
            group="descent",
            place=30,
            lesson="descent",
            panel="weights",
            words="gradient descent, step size, divergence, convergence, overshoot, oscillation",
        ),
    ],
)
