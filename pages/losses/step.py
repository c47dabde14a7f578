"""One step of gradient descent: each example's pull, their mean, and the boundary that results."""

import numpy as np

from core.chain import dl_dw
from core.losses import CROSS_ENTROPY
from pages.losses.arithmetic import chain_card, update_card
from pages.losses.datasets import both_classes, data_row
from pages.losses.pulls import DESCENDED, Pulls
from pages.losses.step_digits import StepDigits
from playground.charts.data_space import class_key, data_space, line_of
from playground.charts.trail import trail
from playground.charts.weight_space import MOST_LINES, Slice
from playground.parts import readouts, toolbars
from playground.parts.advice import tries
from playground.parts.one_run import with_fit
from playground.scene import Scene
from playground.scene.settings import LOSS, PLAYBACK, RATE, SIZE, START, STEP
from playground.scene.viewing import PAIR
from playground.stage import controls as c
from playground.stage import marks
from playground.stage.layout import Block, Box, Caption, View, bounds, column
from playground.stage.marks import Layer
from playground.stage.text import POINT_AT, Offer, Words, either, number, say, vector
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

PULLS = Layer(
    "pulls",
    "Pulls",
    "line",
    "class1",
    "Each example pulls the weights in the direction that lowers its own loss. Its arrow has the "
    "colour of its class.",
)
MEAN = Layer("mean", "Mean", "line", "ink", "The mean of all the pulls. It points straight downhill.")
MOVE = Layer("move", "This step", "line", "good", "The weights move by the mean pull times the rate.")


def view(scene: Scene) -> View:
    """The boundary, the arrows and the arithmetic of the next step."""
    pulls = Pulls(scene)
    fit, digits = pulls.fit, StepDigits(pulls)
    shown = View(
        controls=[data_row(scene, c.select(scene, LOSS, DESCENDED), toolbars.rate(fit))],
        panels=[
            _boundaries(pulls),
            _arrows(pulls, fit.slice()),
            column(chain_card(pulls, digits), update_card(pulls, digits), whole=True),
        ],
        footer=[
            readouts.score_formula(fit, digits.weights),
            readouts.run_bar(fit, [readouts.cost_readout(fit.cost)], even=True),
        ],
        status=_status(pulls),
        hint=say("{} an example. Drag anything purple.", POINT_AT),
        probes={"pulls": pulls.each, "after": pulls.after, "cost_after": pulls.cost_after},
        first=["weights", "chain", "data"],
    )
    return with_fit(shown, fit)


def _boundaries(pulls: Pulls) -> Block:
    fit = pulls.fit
    under = [
        marks.Dots(fit.at[fit.focus], 17, color="muted", opacity=0.3, legend="Example in the sums"),
        line_of(
            pulls.after,
            fit.points.inputs,
            fit.loss.threshold,
            color="good",
            dashed=True,
            width=2.5,
            legend="Boundary after this step",
        ),
    ]
    lines = " The purple boundary moves to the dashed green one in this step."
    return data_space("data", fit, under, caption=Caption([class_key(fit), lines]), width=16)


def _arrows(pulls: Pulls, cut: Slice) -> Block:
    fit, here, crowded = pulls.fit, cut.here, len(pulls.fit.points) > MOST_LINES
    tips, i = here + cut.place(pulls.each), fit.focus
    some = fit.thinned(MOST_LINES) if crowded else None
    drawn = [
        cut.contours(),
        *trail(cut.place(fit.experiment.run.thetas), fit.frame, width=1.5, dotted=True),
        marks.Segments(
            here,
            tips,
            arrow=True,
            color=fit.t,
            width=1.5,
            where=some,
            layer=PULLS,
            legend="Pulls of {}",
        ),
        marks.Segments(
            here,
            tips[i],
            arrow=True,
            color=fit.t[i],
            width=3.5,
            layer=PULLS,
            legend="Pull of that example",
        ),
        marks.Dots(tips, 3, color=fit.t, opacity=0, where=some, examples=True, layer=PULLS),
        marks.Segments(here, cut.place(pulls.after), arrow=True, color="good", width=5, layer=MOVE),
        marks.Segments(
            here, here + cut.place(pulls.mean), arrow=True, color="ink", width=2, layer=MEAN
        ),
        cut.handle(),
    ]
    caption = Caption(
        "Each example pulls on the weights. The green step is the mean pull times the rate."
        + (f" About {MOST_LINES} pulls are drawn." if crowded else ""),
        "Which example pulls hardest, and why?",
        "Each spot here is one classifier, and the purple handle is the one on show. An example's "
        "pull is the opposite of its gradient ∂L/∂‹θ›. The arrows show only two of the weights. "
        "The step changes all the weights.",
    )
    return cut.panel(
        drawn, _room(pulls, cut), caption=caption, title="Weight space", width=18, pad=0.12
    )


def _room(pulls: Pulls, cut: Slice) -> Box:
    """Room for the path, and for the pulls at its start and at the playhead."""
    experiment = pulls.fit.experiment
    run, objective = experiment.run, experiment.objective
    assert objective is not None
    now = run.thetas[min(pulls.scene[STEP], len(run.thetas) - 1)]
    spots = [run.thetas[: 3 if run.stop == "diverged" else None]]
    for theta in (run.thetas[0], now):
        z = objective.design @ theta
        spots += [theta[None], theta - dl_dw(experiment.loss, z, experiment.data.t, objective.design)]
    return bounds(cut.place(np.vstack(spots)))


def _status(pulls: Pulls) -> Words:
    """The weights and the cost, before and after."""
    fit, size = pulls.fit, pulls.fit.model.size
    moves = say(
        r"This step moves the weights $\theta$ from {} to {}. The cost goes from {} to {}.{}",
        vector(fit.theta, size),
        vector(pulls.after, size),
        number(fit.cost),
        number(pulls.cost_after),
        either(
            pulls.cost_after > fit.cost * (1 + 1e-9), "", [" The step is too long.", _lower_rate(pulls)]
        ),
    )
    return either(np.any(pulls.mean), "The mean pull is 0, so the weights stay where they are.", moves)


def _lower_rate(pulls: Pulls) -> Words:
    """An offer to take this step again, at the best of some lower rates, if that lowers the cost."""
    fit = pulls.fit
    rates = [float(f"{pulls.rate / 3**k:.1g}") for k in range(1, 13)]
    tried = np.maximum(rates, RATE.low)
    costs = fit.costs_at(fit.theta + tried[:, None] * pulls.mean)
    helps = costs < fit.cost
    rate = np.max(np.where(helps & (costs <= np.min(np.where(helps, costs, np.inf))), tried, tried[-1]))
    offer = Offer(["a rate of ", number(rate)], {RATE: rate, START: fit.theta, STEP: 0})
    return either(np.any(helps), "", tries(offer))


TAB = Tab(
    "step",
    "Gradient step",
    view,
    help="One step of gradient descent, in numbers that you can check by hand.",
    accepts=both_classes,
    uses=(LOSS, RATE, *PLAYBACK, PAIR),
    defaults={SIZE: 4, STEP: 0},
    limits={LOSS: lambda scene: scene[LOSS] if scene[LOSS] in DESCENDED else CROSS_ENTROPY.name},
    topics=[
        Topic(
            "gradient-step",
            "One gradient step by hand",
            "Each example pulls on the weights, and the step follows their mean.",
            group="losses",
            place=70,
            lesson="entropy",
            panel="weights",
            words="chain rule, derivative, update rule, gradient descent, worked example",
        ),
    ],
)
