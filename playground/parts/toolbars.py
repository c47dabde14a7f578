"""The controls that several pages share. Those that do not apply are left out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from core.conventions import c_of, takes_c
from core.expressions.typed_loss import CUSTOM
from core.features import FEATURES
from core.generators import GATES, GENERATORS
from core.losses import BINARY_LOSSES
from core.optimizers import OPTIMIZERS
from core.penalties import PENALTIES
from core.rates import suggested_rate
from playground.experiments.defaults import never_settles
from playground.experiments.sweeps import strength_decades
from playground.scene import Scene, counted
from playground.scene.points import built_in
from playground.scene.settings import (
    ALPHA,
    BATCH,
    CLASS_WEIGHT,
    CLASSES,
    DATA,
    DECAY,
    DEGREE,
    DESCENT,
    DRAW_TEST,
    EXPR,
    LOSS,
    NOISE,
    OPTIMIZER,
    PENALTY,
    PHI,
    RATE,
    SEED,
    SIZE,
    STANDARDIZE,
    STEPS,
    TEST,
    TYPED,
)
from playground.scene.split import FEWEST_TO_SPLIT
from playground.stage import controls as c
from playground.stage.layout import Block, text
from playground.stage.marks import Changes
from playground.tabs.fits import SceneFit

BINARY_MODELS = (*BINARY_LOSSES, CUSTOM)
USUAL_STRENGTHS, USUAL_RATES = (1e-5, 10), (1e-4, 100)


def generators(kind: str) -> list[str]:
    """The names of the generators of one kind."""
    return [name for name, generator in GENERATORS.items() if generator.kind == kind]


BINARY_DATA = (*generators("binary"), "not", "and", "or", "nand", "xor")


@cache
def _thumbnail(name: str) -> list[str]:
    """A dataset's thumbnail: for each class, its dots as an SVG path."""
    points = built_in(name, 60, 0.25, 1, 3)
    at = points.with_labels_up if name == "one_input" else points.positions
    low, high = at.min(axis=0), at.max(axis=0)
    at = 50 + 76 * (at - (low + high) / 2) / np.where(high > low, high - low, 1) * [1, -1]
    if name == "not":  # clear of its name
        at[:, 1] = 88
    if name == "sine":  # under its name
        at[:, 1] = 67 + at[:, 1] / 3.5
    sides = points.t if points.classes else (points.t > np.median(points.t)) & (points.inputs == 2)
    groups = [at[sides == side] for side in np.unique(sides)]
    return ["".join(f"M{x:.0f} {y:.0f}h0" for x, y in group) for group in groups]


def thumbnails(scene: Scene, among: Sequence[str]) -> Block:
    """A picture of each of these datasets, to choose it by."""
    titles = DATA.options
    options = [(n, titles[n], _thumbnail(n), titles[n] if n in (*GATES, "sine") else "") for n in among]
    return c.Thumbnails(DATA.name, DATA.label, scene[DATA] if scene.drawn is None else "", options)


def data(scene: Scene, among: Sequence[str] = BINARY_DATA, split: bool = True) -> list[Block | None]:
    """Thumbnails, and a fold with the chosen generator's sliders; with `split`, the test share too.

    They describe the points on show. Points that were drawn have no thumbnail, noise or seed.
    """
    points, name, drawn = scene.points, scene[DATA], scene.drawn is not None
    blocks: list[Block | None] = []
    if name in GENERATORS and not points.own:
        many = GENERATORS[name].kind == "multiclass" and not GENERATORS[name].classes
        blocks += [
            c.slider(scene, CLASSES, value=len(points.classes or ())) if many else None,
            c.slider(scene, SIZE, (4, 2000), log=True, value=len(points)),
            c.slider(scene, NOISE, blank=drawn),
            c.slider(scene, SEED, (0, 50), blank=drawn),
        ]
    if split:
        blocks += [_test_share(scene), c.toggle(scene, DRAW_TEST)]
    about = "How many points there are, how noisy they are, and how many are kept for testing."
    return [
        thumbnails(scene, among),
        c.fold(scene, "generator", "Data", blocks, about),
    ]


def _test_share(scene: Scene) -> Block | None:
    """The slider, unless a person's own test points take its place or the points are too few."""
    if own := int(scene.points.own_test.sum()):
        about = "You loaded or drew them. Erase them to use a test share again."
        return text(f"{counted(own, 'test point')} of your own", testid="own-test", help=about)
    if len(scene.points) < FEWEST_TO_SPLIT:
        return None
    return c.slider(scene, TEST, (0, 0.8), step=0.05, percent=True)


def model(fit: SceneFit, among: Iterable[str] = BINARY_MODELS) -> list[Block | None]:
    """The loss, and the penalty folded away."""
    return [*loss(fit.scene, among), penalty_fold(fit)]


def loss(
    scene: Scene, among: Iterable[str] = BINARY_MODELS, label: str | None = None
) -> list[Block | None]:
    """The list of models. While the loss is a typed one, its box too."""
    typed = scene[LOSS] == CUSTOM
    return [c.select(scene, LOSS, among, label=label), c.text_box(scene, EXPR) if typed else None]


def model_fold(fit: SceneFit) -> Block | None:
    """The loss and the penalty, folded away."""
    about = "The kind of classifier, and the penalty that keeps its weights small."
    return c.fold(fit.scene, "modelling", "Model", [*loss(fit.scene), *penalty(fit)], about)


def class_weight(fit: SceneFit) -> Block:
    """Whether the classes count the same."""
    return c.segmented(fit.scene, CLASS_WEIGHT)


def penalty_fold(fit: SceneFit) -> Block | None:
    """`penalty`, folded away."""
    about = "An extra cost that keeps the weights small."
    return c.fold(fit.scene, "penalising", "Penalty", penalty(fit), about)


def penalty(fit: SceneFit) -> list[Block | None]:
    """The penalty and its strength. Least squares on values has its own names for the penalties."""
    scene, chosen = fit.scene, fit.experiment.recipe.penalty
    if not fit.loss.has_slope:
        return []
    kinds = c.segmented(scene, PENALTY, value=chosen)
    if fit.loss.quadratic and fit.points.classes is None:
        kinds.options = [
            (name, title + {"l2": " (ridge)", "l1": " (lasso)"}.get(name, ""))
            for name, title in kinds.options
        ]
    return [kinds, strength(fit, _strengths(fit)) if chosen != "none" else None]


def strength(fit: SceneFit, span: tuple[float, float]) -> Block:
    """α's slider. C stands beside it for the models whose penalty is usually written that way."""
    slider = c.slider(fit.scene, ALPHA, span, log=True)
    if takes_c(fit.loss) and not fit.model.hidden and not fit.experiment.problem:
        chosen, coding, n = fit.experiment.recipe.penalty, fit.coding, np.sum(fit.is_training)
        counted = "the number of training points"
        if coding.scheme == "ovo":
            n, counted = (
                2 * n / coding.classes,
                "the mean number of training points in a pair of classes",
            )
        rule = "1 / (n‹α›)" if c_of(1, 1, chosen, coding) == 1 else "1 / (2n‹α›)"
        about = (
            f"The same strength as scikit-learn writes it: C = {rule}, where n is {counted}. A larger "
            "C is a weaker penalty. Type a C to set ‹α›."
        )
        slider.reciprocal = c.Reciprocal("C", c_of(1, n, chosen, coding), about)
    return slider


def _strengths(fit: SceneFit) -> tuple[float, float]:
    """The range of α's slider. It depends on the units of values, and of inputs that are left raw."""
    objective, points = fit.experiment.objective, fit.points
    if not objective or not points.has_units or (points.classes and objective.recipe.standardize):
        return USUAL_STRENGTHS
    low, high = strength_decades(objective)
    return float(f"1e{low}"), float(f"1e{high}")


def _rates(fit: SceneFit) -> tuple[float, float]:
    """The range of the rate's slider: the usual one, if a rate that suits the data is well inside."""
    objective, (low, high) = fit.experiment.objective, USUAL_RATES
    suitable = suggested_rate(objective) if objective else 1.0
    if 10 * low <= suitable <= high / 10:
        return USUAL_RATES
    decade = round(np.log10(suitable))
    return float(f"1e{decade - 4}"), float(f"1e{decade + 2}")


def descent(fit: SceneFit) -> list[Block | None]:
    """The kind of descent, its rate and length, and standardising."""
    scene, recipe = fit.scene, fit.experiment.recipe
    if not fit.loss.has_slope:
        return []
    batched = not fit.loss.one_at_a_time
    can_decay = batched and (recipe.decay or never_settles(fit.loss, recipe))
    return [
        _optimizer(fit) if batched else None,
        c.select(scene, DESCENT) if batched else None,
        c.slider(scene, BATCH, (2, 128), log=True) if batched and scene[DESCENT] == "mini" else None,
        rate(fit, {DECAY: recipe.decay or None}),
        c.toggle(scene, DECAY, value=recipe.decay) if can_decay else None,
        steps(fit),
        c.toggle(scene, STANDARDIZE),
    ]


def refusals(fit: SceneFit) -> dict[str, str]:
    """By name, why each optimiser that is not offered would make no sense for this fit."""
    recipe = fit.experiment.recipe
    training = fit.loss, PENALTIES[recipe.penalty], recipe.hidden, recipe.batch
    return {name: why for name, each in OPTIMIZERS.items() if (why := each.refusal(*training))}


def _optimizer(fit: SceneFit) -> Block:
    refused = refusals(fit)
    offered = [name for name in OPTIMIZER.options if name not in refused]
    listed = c.select(fit.scene, OPTIMIZER, offered, fit.experiment.recipe.optimizer)
    abouts = [f"{OPTIMIZERS[name].title}: {OPTIMIZERS[name].about}" for name in offered]
    return replace(listed, help=" ".join([OPTIMIZER.help, *abouts, *refused.values()]))


def rate(fit: SceneFit, also: Changes | None = None) -> Block:
    """The learning rate. Moving it `also` makes these changes."""
    return c.slider(
        fit.scene,
        RATE,
        _rates(fit),
        log=True,
        value=fit.experiment.recipe.rate,
        also=also,
        automatic=fit.run.rate,
    )


def steps(fit: SceneFit) -> Block:
    """The length of the run."""
    return c.slider(
        fit.scene,
        STEPS,
        (10, 10_000),
        log=True,
        value=fit.experiment.steps_asked,
        automatic=fit.run.steps_asked,
    )


def training_fold(fit: SceneFit, *more: Block | None) -> Block | None:
    """`descent` and a tab's own controls for training, folded away."""
    about = "How gradient descent looks for the best weights: the length and the number of its steps."
    return c.fold(fit.scene, "training", "Training", [*descent(fit), *more], about)


def features(fit: SceneFit) -> list[Block]:
    """Features to tick, a polynomial's degree in their place, and a box to type more."""
    usable = [name for name, feature in FEATURES.items() if feature.inputs <= fit.points.inputs]
    ticked = [feature.name for feature in fit.experiment.features if feature.name in usable]
    degree = c.slider(fit.scene, DEGREE, label="or degree")
    return [c.chips(fit.scene, PHI, usable, ticked), degree, c.text_box(fit.scene, TYPED)]


def feature_fold(fit: SceneFit) -> Block | None:
    """`features`, folded away."""
    about = "Give the model more features, such as x₁², so that its boundary can bend."
    return c.fold(fit.scene, "features", "Features", features(fit), about)
