"""Ridge and lasso: what the penalty's strength α does to the weights and the errors."""

import numpy as np

from core.sweeps import Sweep
from pages.regression.fit import Regression
from pages.regression.optimum import HELP, Optimum, ball_edge
from pages.regression.screen import USED, feature_fold, screen, solvable
from pages.regression.swept_errors import HELP as ERRORS_HELP
from pages.regression.swept_errors import SweptErrors
from playground.charts.bars import penalised_titles, penalised_weight_bars, weights_title
from playground.charts.sweep import ERROR_COLORS, sweep_panel
from playground.experiments.sweeps import alpha_sweep, validated_alphas
from playground.formulas.formula import POINTER, pairs
from playground.parts import toolbars
from playground.parts.validation import REVEAL, is_revealed
from playground.parts.weights import bars_or_slice
from playground.scene import Scene
from playground.scene.loss import loss_of
from playground.scene.settings import ALPHA, BIAS, DEGREE, PENALTY, PHI, STANDARDIZE, TEST, TYPED
from playground.scene.units import usual_alpha
from playground.scene.viewing import PAIR, WEIGHTS_AS
from playground.stage import marks
from playground.stage.controls import live
from playground.stage.layout import Axis, Block, Caption, Panel, View, bounds, card, column, text
from playground.stage.marks import Changes, Layer, Mark, Marks
from playground.stage.text import Tagged, Words, number
from playground.tabs.extra_panels import first_with, is_open, panel_button
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

MOST_NAMED = 6
"""With more weights than this, their curves go without names."""
TRACK = Layer(
    "track", "Other ‹α›", "line", "accent", "Where the best fit moves as the strength ‹α› changes."
)
_PATH_HELP = (
    "Each curve follows one weight of the best fit as the penalty's strength ‹α› grows. Ridge (L2) "
    "shrinks the weights. Lasso (L1) also sets some to exactly 0. Drag in the plot to change ‹α›. "
    "Each curve has the name of its feature, in which v is an input minus its mean."
)


def view(scene: Scene) -> View:
    """The exact fit at the chosen α, beside the fits at every α."""
    fit = Regression(scene, exact=True)
    sweep = alpha_sweep(scene, _swept_penalty(fit))
    is_validated, first = False, first_with(scene, "errors", ["data", "path"])
    if isinstance(sweep, str):
        beside = [_weights(fit, None), card("path", "Weights vs ‹α›", [text(sweep)], help=_PATH_HELP)]
    elif is_open(scene, "errors"):
        errors = SweptErrors(fit, ALPHA, sweep, validated_alphas(scene, _swept_penalty(fit), sweep))
        beside = [_weights(fit, sweep), column(_path(fit, sweep), _errors(fit, sweep, errors))]
        is_validated = errors.best is not None
    else:
        beside = [_weights(fit, sweep), _path(fit, sweep)]
    about = "The training and cross-validation errors at every strength, to choose one by."
    controls = [
        *toolbars.penalty(fit),
        feature_fold(fit, DEGREE, STANDARDIZE),
        None if isinstance(sweep, str) else panel_button(scene, "errors", "cross-validation", about),
    ]
    hint = "Drag the purple line to change ‹α›."
    return screen(fit, beside, hint, controls, first=first, is_validated=is_validated)


def _swept_penalty(fit: Regression) -> str:
    """The penalty whose strength is varied: the chosen one, or L1 if there is none."""
    return "l2" if fit.experiment.recipe.penalty == "l2" else "l1"


def _weights(fit: Regression, sweep: Sweep | None) -> Panel:
    """The best fit's weights. Bars have room for every α, so that they are seen to shrink."""
    bars = penalised_weight_bars("weights", fit, "", sweep.thetas if sweep else ())
    return bars_or_slice(fit, lambda: _slice(fit, sweep), bars) if bars else _slice(fit, sweep)


def _slice(fit: Regression, sweep: Sweep | None) -> Panel:
    """Weight space, with the track that the optimum takes as α changes."""
    optimum, objective = Optimum(fit), fit.experiment.objective
    cut, drawn, box = optimum.cut, optimum.penalty(), optimum.cut.run_box()
    if sweep and objective:
        track = np.array(sweep.thetas)
        # Room for the weakest penalty's ball, so that the axes hold still while α moves.
        balls, origin = [ball_edge(objective, theta, cut) for theta in track], cut.place(cut.origin)
        room = origin + 1.2 * (np.vstack(balls) - origin)
        box = bounds(room, origin) if np.ptp(room, axis=0).all() else box
        drawn.append(marks.Path(cut.place(track), color="accent", width=2, opacity=0.7, layer=TRACK))
    drawn += [*optimum.contours(box), *cut.star()] if fit.fitted else []
    subject = (fit.subject, cut.pair, fit.model.size, fit.name, "strengths")
    return cut.panel(
        drawn,
        box,
        subject=subject,
        caption=Caption(optimum.key() or "Each spot is one model.", help=HELP),
    )


def _path(fit: Regression, sweep: Sweep) -> Block:
    """Each weight against α, in the units in which it is penalised."""
    objective, best = fit.experiment.objective, fit.experiment.best
    assert objective is not None
    weights = objective.to_working(np.array(sweep.thetas))[:, 1:]
    along, names = np.log10(sweep.at), penalised_titles(fit)
    drawn: list[Mark | None] = []
    for j, (name, curve) in enumerate(zip(names, weights.T, strict=True)):
        color, at = f"class{(j + 2) % 10}", np.column_stack([along, curve])
        alive = np.convolve(curve != 0, np.ones(3), "same") > 0
        drawn.append(
            marks.Path(np.where(alive[:, None], at, np.nan), color=color, width=2, legend=name)
        )
        if len(names) <= MOST_NAMED:
            peak = np.argmax(np.abs(curve))  # where it is clearest of the others
            drawn.append(
                marks.Label(at[peak], name, (4, np.copysign(11, curve[peak])), "left", color=color)
            )
        dies = np.r_[False, (curve[1:] == 0) & (curve[:-1] != 0)]
        drawn.append(marks.Dots(at[dies], 5, "cross", color=color) if dies.any() else None)
    caption = Caption(
        "A strong enough penalty shrinks every weight.", "Does any become exactly 0?", _PATH_HELP
    )
    if best:
        now = objective.to_working(best.theta)[1:]
        at = np.column_stack([np.full(len(now), _log_alpha(fit)), now])
        drawn.append(marks.Dots(at, 4, color=(np.arange(len(now)) + 2.0) % 10, hollow=1.0 * (now == 0)))
        if _swept_penalty(fit) == "l1":
            zeros = [name for name, w in zip(names, now, strict=True) if w == 0]
            listed = ", ".join(zeros) if len(zeros) <= MOST_NAMED else f"{len(zeros)} of {len(names)}"
            caption = Caption(
                [
                    "A cross marks where a weight reaches 0. Features whose weight is 0 now: ",
                    Tagged("zeros", listed or "none"),
                    ".",
                    _shared(sweep),
                ],
                help=_PATH_HELP,
            )
    heights = bounds(np.column_stack([weights.ravel(), weights.ravel()]), (0, 0))[2:]
    return _against_alpha("path", fit, sweep, drawn, heights, "weight").but(
        title=f"{weights_title(fit)} vs ‹α›", caption=caption, width=18
    )


def _shared(sweep: Sweep) -> Words:
    """Where other weights than the path's are just as good."""
    if not sweep.not_unique.any():
        return ""
    up_to: Words = ["Up to ‹α› ≈ ", number(sweep.at[sweep.not_unique][-1], 2), " the"]
    where = "The" if sweep.not_unique.all() else up_to
    return [" ", where, " weights are not unique, because some features repeat each other."]


def _errors(fit: Regression, sweep: Sweep, errors: SweptErrors) -> Block:
    now = [
        marks.Dots(pairs(_log_alpha(fit), fit.score(bool(test))[0]), 4, color=color)
        for test, color in enumerate(ERROR_COLORS.values())
        if is_revealed(fit) or not test
    ]
    panel = _against_alpha(
        "errors", fit, sweep, [*errors.marks(dotted=False), *now], (0, errors.top), "error (RMS)"
    )
    return panel.but(
        title="Error vs ‹α›",
        caption=Caption(errors.words({PENALTY: _swept_penalty(fit)}), help=ERRORS_HELP),
        key=True,
    )


def _log_alpha(fit: Regression) -> float:
    alpha = fit.experiment.objective.alpha if fit.experiment.objective else 0
    return float(np.log10(alpha)) if alpha else np.nan


def _against_alpha(
    name: str, fit: Regression, sweep: Sweep, drawn: Marks, heights: tuple[float, float], label: str
) -> Panel:
    """A panel on a logarithmic α axis, anywhere in which α can be dragged."""
    recipe, (low, high) = fit.experiment.recipe, np.log10(sweep.at[[0, -1]])
    wanted = np.clip(POINTER[0], low, high)
    digits = 10.0 ** (2 - np.floor(wanted))  # three of them, so that links stay short
    drag: Changes = {ALPHA: np.rint(10.0**wanted * digits) / digits, PENALTY: _swept_penalty(fit)}
    alpha = live(fit.scene, ALPHA) * (recipe.penalty != "none")
    here = np.log10(np.clip(alpha, sweep.at[0] / 1e3, ALPHA.high))
    box = (low, high, heights[0], 1.16 * heights[1] - 0.16 * heights[0])  # with room for the handle
    subject = (fit.subject, fit.name, fit.model.size, recipe.standardize)
    axes = Axis("strength ‹α›", log=True), Axis(label)
    return sweep_panel(
        name, drawn, box, axes, here, "Strength ‹α›", subject=subject, pad=0.06, drag=drag
    )


TAB = Tab(
    "alpha",
    "Ridge and lasso",
    view,
    help="A penalty on large weights shrinks them. Ridge and lasso do this in different ways.",
    accepts=solvable,
    fit=lambda scene: Regression(scene, exact=True),
    uses=(*USED, TYPED, PAIR, WEIGHTS_AS, REVEAL),
    defaults={
        TEST: 0.6,
        PENALTY: lambda scene: "l2" if loss_of(scene).usual_penalty == "l2" else "l1",
        # Strong enough to pull the optimum visibly off the loss's own. Huber's slope is at most ε,
        # so there the same strength would zero every weight.
        ALPHA: lambda scene: usual_alpha(scene, 0.03 if loss_of(scene).name == "huber" else 0.3),
        # A penalty has little to show on a single weight.
        DEGREE: lambda scene: 5 if scene.points.inputs == 1 and not scene.has(PHI) else 1,
    },
    from_links=[PHI, BIAS],
    topics=[
        Topic(
            "ridge",
            "Ridge regression",
            "A penalty on the squared weights shrinks them all.",
            group="regression",
            place=30,
            lesson="regression",
            panel="path",
            words="L2, weight decay, regularisation, shrinkage, Tikhonov, regularisation path, "
            "Gaussian prior, lambda, alpha, penalty strength",
            settings={"penalty": "l2"},
        ),
        Topic(
            "lasso",
            "Lasso",
            "A penalty on the sizes of the weights makes some exactly zero.",
            group="regression",
            place=40,
            lesson="regression",
            panel="weights",
            words="L1, sparsity, sparse, feature selection, regularisation, diamond, L1 norm",
            settings={"data": "irrelevant"},
        ),
    ],
)
