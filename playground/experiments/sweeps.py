"""Exact fits over a range of strengths or degrees, with the work bounded."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from core import NoOptimum, Recipe
from core.arrays import Array
from core.evaluation.cross_validation import FOLDS, Validation, cross_validate, shortfall
from core.evaluation.overfitting import Rates, error_path
from core.features import MAX_DEGREE, polynomial
from core.objective import Objective
from core.sweeps import Sweep, alpha_decades, held_out_errors, over_alpha, over_degree
from core.work import least_solving_work
from playground.experiments.account import if_affordable, kept
from playground.experiments.experiment import Experiment, experiment_of
from playground.scene import Scene
from playground.scene.settings import ALPHA, STANDARDIZE

SWEEP_SECONDS = 1.0
"""With `_solving_seconds`, it sets how many fits a sweep has. Links depend on that, so it is fixed."""
FEWEST_STRENGTHS, USUAL_STRENGTHS, EXTRA_STRENGTHS = 9, 36, 24
STRENGTHS = [float(f"{digit}e{power}") for power in range(-7, 1) for digit in (1, 3)][:-1]
"""The penalty strengths α at which a classifier's error is worked out."""
MOST_FOR_EVERY_STRENGTH = 2000
"""With more points than this, fewer of them are used."""
SURELY_SWEPT = 250
"""With no more training points than this, a request can cross-validate all the `STRENGTHS`."""
VALIDATED_STRENGTHS = 16
_TOO_SLOW = "Cross-validation would be too slow on this much data."
_FAILED = "Cross-validation failed on one fold."


@dataclass(frozen=True, eq=False)
class Validated:
    """The cross-validation `errors` of the fits `at` some degrees or strengths."""

    at: Array
    errors: Validation


def _by_points(experiment: Experiment, *rest: Hashable) -> Hashable:
    """The key of a result that takes only its points from an experiment."""
    return experiment.points.digest, experiment.test_share, experiment.centre, *rest


def validated_classifiers(
    experiment: Experiment, degrees: Sequence[int], alphas: Sequence[float]
) -> Validation | str:
    """The cross-validation error at each degree and strength, or why there is none."""
    if problem := shortfall(experiment.training, experiment.shaped_axes):
        return problem
    recipe = _exact_recipe(experiment)
    widths = [len(polynomial(degree, experiment.points.inputs)) for degree in degrees]

    def path(place: int) -> Array | str:
        """Each degree is kept by itself. None is begun unless those after it may fit too."""
        solved = _solved_with(experiment, degrees[place], alphas)
        errors = kept(
            _by_points(experiment, "validated", degrees[place], recipe, solved),
            lambda: _validated_path(experiment, degrees[place], recipe, solved),
            len(alphas) * _least_to_validate(experiment, widths[place:]),
        )
        return (
            errors if isinstance(errors, str) else errors[:, [solved.index(alpha) for alpha in alphas]]
        )

    paths = if_affordable(lambda: [path(place) for place in range(len(degrees))])
    if paths is None:
        return _TOO_SLOW
    if failures := [each for each in paths if isinstance(each, str)]:
        return failures[0]
    return Validation.on(experiment.training, np.hstack(paths), experiment.shaped_axes)


def _solved_with(experiment: Experiment, degree: int, alphas: Sequence[float]) -> tuple[float, ...]:
    """The strengths to solve for, to get these. A fit that is on both curves is made only once."""
    is_own = len(polynomial(degree, experiment.points.inputs)) == experiment.model.inputs
    is_shared = is_own and len(experiment.training) <= SURELY_SWEPT and set(alphas) <= set(STRENGTHS)
    return tuple(STRENGTHS if is_shared else alphas)


def _least_to_validate(experiment: Experiment, widths: Sequence[int]) -> float:
    """The least work of cross-validating one fit for each of these numbers of features."""
    rows = len(experiment.training) * (FOLDS - 1) // FOLDS
    return FOLDS * sum(least_solving_work(experiment.loss, rows, width) for width in widths)


def _validated_path(
    experiment: Experiment, degree: int, recipe: Recipe, alphas: tuple[float, ...]
) -> Array | str:
    training = experiment.points.data.rows(~experiment.is_test)

    def errors_on(left_out: Array) -> Array:
        rates = error_path(training, left_out, degree, recipe, alphas, experiment.centre)
        return np.array([rates[alpha][1] for alpha in alphas])

    try:
        return cross_validate(training, errors_on, experiment.shaped_axes).errors
    except NoOptimum as error:
        return f"{_FAILED} {error}"


def _exact_recipe(experiment: Experiment) -> Recipe:
    """The settings of descent play no part, so they are left out of the recipe."""
    given = experiment.recipe
    return Recipe(given.loss, given.penalty, standardize=given.standardize)


def error_rates_by_degree(experiment: Experiment) -> Array:
    """(degrees, 2): a classifier's training and test error at each degree from 1 up."""
    alpha = experiment.recipe.alpha
    return np.array([_error_rates(experiment, d + 1, alpha)[alpha] for d in range(MAX_DEGREE)])


def error_rates_by_strength(experiment: Experiment, degree: int) -> tuple[Array, Array]:
    """(k,) strengths that include the experiment's own, and the (k, 2) errors at them."""
    offered = STRENGTHS[:: 1 if len(experiment.points) <= MOST_FOR_EVERY_STRENGTH else 7]
    rates = _error_rates(experiment, degree, *offered)
    rates = rates | _error_rates(experiment, degree, experiment.recipe.alpha)
    return np.array(sorted(rates)), np.array([rates[alpha] for alpha in sorted(rates)])


def _error_rates(experiment: Experiment, degree: int, *alphas: float) -> dict[float, Rates]:
    data, recipe = experiment.points.data, _exact_recipe(experiment)
    solved = _solved_with(experiment, degree, alphas)
    return kept(
        _by_points(experiment, "error rates", degree, recipe, solved),
        lambda: error_path(data, experiment.is_test, degree, recipe, solved, experiment.centre),
    )


def too_slow(experiment: Experiment) -> str:
    """Why a sweep was not made."""
    model = experiment.loss.model
    return f"{model} is too slow to solve many times on this much data. Use fewer points or features."


def strength_decades(objective: Objective) -> tuple[int, int]:
    """`alpha_decades`, within the strengths that a scene can hold."""
    low, high = alpha_decades(objective)
    high = min(high, int(np.log10(ALPHA.high)))
    return min(low, high - 4), high


def alpha_sweep(scene: Scene, penalty: str) -> Sweep | str:
    """A regression's fits against α, or why there are none."""
    return _alpha_sweep(_any_alpha(scene, penalty))


def _any_alpha(scene: Scene, penalty: str) -> Experiment:
    return experiment_of(scene, penalty=penalty, alpha=1.0, steps=0, start=None)


def degree_sweep(scene: Scene) -> Sweep | str:
    """A regression's fits against the degree, or why there are none."""
    return _degree_sweep(_any_degree(scene))


def _any_degree(scene: Scene) -> Experiment:
    plain = scene.but(degree=1, features=None, standardize=scene[STANDARDIZE])
    return experiment_of(plain, steps=0, start=None)


def validated_alphas(scene: Scene, penalty: str, sweep: Sweep) -> Validated | str:
    """Cross-validation across the strengths of an `alpha_sweep`, or why there is none."""
    alphas = np.geomspace(sweep.at[0], sweep.at[-1], VALIDATED_STRENGTHS)
    return _validated(_any_alpha(scene, penalty), tuple(float(f"{each:.2g}") for each in alphas), False)


def validated_degrees(scene: Scene, sweep: Sweep) -> Validated | str:
    """Cross-validation across the degrees of a `degree_sweep`, or why there is none."""
    return _validated(_any_degree(scene), tuple(sweep.at), True)


def _validated(experiment: Experiment, at: tuple[float, ...], by_degree: bool) -> Validated | str:
    data, recipe, inputs = experiment.training, experiment.recipe, experiment.points.inputs
    widths = [
        len(polynomial(int(each), inputs)) if by_degree else experiment.model.inputs for each in at
    ]

    def errors_on(left_out: Array) -> Array:
        parts = data.rows(~left_out), data.rows(left_out)
        if by_degree:
            return over_degree(*parts, recipe, len(at), experiment.centre).rms_errors[:, 1]
        return held_out_errors(*parts, recipe, np.array(at))

    def validated() -> Validated | str:
        kept_in = experiment.shaped_axes
        try:
            return shortfall(data, kept_in) or Validated(
                np.array(at), cross_validate(data, errors_on, kept_in)
            )
        except NoOptimum as error:
            return f"{_FAILED} {error}"

    key, at_least = ("validated", experiment.key, at, by_degree), _least_to_validate(experiment, widths)
    return if_affordable(lambda: kept(key, validated, at_least)) or _TOO_SLOW


def _alpha_sweep(experiment: Experiment) -> Sweep | str:
    if not experiment.objective:
        return str(experiment.problem)
    solves = int(SWEEP_SECONDS / _solving_seconds(experiment, experiment.model.inputs))
    if solves < FEWEST_STRENGTHS:
        return too_slow(experiment)
    alphas = np.logspace(*strength_decades(experiment.objective), min(solves, USUAL_STRENGTHS))
    extra = min(solves - len(alphas), EXTRA_STRENGTHS)
    return _swept(over_alpha, experiment, alphas, extra)


def _degree_sweep(experiment: Experiment) -> Sweep | str:
    if not experiment.objective:
        return str(experiment.problem)
    widths = [len(polynomial(degree + 1, experiment.points.inputs)) for degree in range(MAX_DEGREE)]
    highest = int(np.sum(np.cumsum([_solving_seconds(experiment, w) for w in widths]) <= SWEEP_SECONDS))
    if highest < 2:
        return too_slow(experiment)
    return _swept(over_degree, experiment, highest, experiment.centre)


def _swept(sweep: Callable[..., Sweep], experiment: Experiment, *over: object) -> Sweep | str:
    def swept() -> Sweep | str:
        test = experiment.data.rows(experiment.is_test)
        try:
            return sweep(experiment.training, test, experiment.recipe, *over)
        except NoOptimum as error:
            return str(error)

    return if_affordable(lambda: kept((sweep, experiment.key), swept)) or too_slow(experiment)


def _solving_seconds(experiment: Experiment, features: int) -> float:
    """A usual exact fit's time. It is estimated from sizes, so it is the same on every machine."""
    rows = len(experiment.training)
    if experiment.loss.pieces:
        return 2e-3 + 2e-7 * rows * (features + 12) ** 2
    return 1e-3 + 1e-7 * rows * (features + 2)
