"""One model fitted to many samples, with its errors on points that each fit has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.arrays import Array, LiveArray
from core.evaluation.bias_variance import Parts, Truth, mean_where, parts_on_unseen
from core.evaluation.many_fits import Designs, design_of, logistic, perceptron, powers_of, ridge
from core.evaluation.samples import Samples, drawn, fresh_examples, resampled
from core.features import MAX_DEGREE
from core.generators import GENERATORS
from core.scaling import Scaling, multiplied_out
from core.work import spend
from playground.experiments.account import if_affordable, kept, share
from playground.scene.points import Points

MOST_UPDATES = 500
"""A perceptron is stopped after so many."""
USUAL_SIZES = (2, 3, 5, 10, 20, 50, 100, 200)
"""The numbers of points at which the errors are compared."""
FEWEST_SAMPLES = 2
POINTS_FOR_A_SIZE = 4000
"""Large samples differ little, so another size gets only as many as hold about so many points."""
NEW_VALUES, NEW_CLASSES = 10_000, 5000
"""How many new points from a generator test a fit of values, and a classifier."""
MOST_TESTED = 2000
"""The most points that test the fit to a resample."""


@dataclass(frozen=True)
class Generated:
    """Samples are new datasets from the generator of this `name`."""

    name: str
    noise: float
    seed: int


@dataclass(frozen=True)
class Resampled:
    """Samples are picked from these points, but for a person's own test points."""

    points: Points
    seed: int


@dataclass(frozen=True)
class Study:
    """`count` samples of `n` points, and the polynomial model for them. Degree 0 is a constant."""

    source: Generated | Resampled
    n: int
    inputs: int
    count: int
    loss: str
    degree: int
    alpha: float

    @property
    def size(self) -> int:
        """How many weights the model has, the bias included."""
        return 1 + len(powers_of(self.degree, self.inputs))


@dataclass(frozen=True, eq=False)
class Fits:
    """A study's results. An error is a mean squared one for values, and a share for classes."""

    thetas: Array
    """(k, size): the weights for the monomials of the inputs in the units of `variable_of`."""
    training: Array
    test: Array
    """(k,): NaN for a resample that left no point out."""
    mean_test: float
    parts: Parts | None = None
    updates: Array | None = None
    converged: Array | None = None


def samples_of(study: Study) -> Samples:
    """The study's training sets."""
    source, n, count = study.source, study.n, study.count

    def work_out() -> Samples:
        spend(count * _drawing_work(n))
        if isinstance(source, Generated):
            return drawn(source.name, n, source.noise, source.seed, count)
        return resampled(source.points.data.rows(~source.points.own_test), n, source.seed, count)

    return kept(("samples", source, n, count), work_out)


def variable_of(study: Study) -> Scaling | None:
    """For inputs such as years, whose powers would lose their digits: the units to take them in."""
    source = study.source
    if isinstance(source, Resampled) and source.points.is_badly_scaled():
        return Scaling.standard(source.points.x)
    return None


def design_at(study: Study, x: LiveArray) -> LiveArray:
    """The rows that `Fits.thetas` weigh, at inputs or positions in data space, which may be live."""
    variable, x = variable_of(study), x[:, : study.inputs]
    return design_of(variable.apply(x) if variable else x, study.degree, study.inputs)


def in_data_units(study: Study, thetas: Array) -> Array:
    """`Fits.thetas` as the weights of the monomials of the inputs themselves."""
    variable = variable_of(study)
    if not variable or not study.degree:
        return thetas
    powers = powers_of(study.degree, study.inputs)
    units = np.r_[1, np.prod(variable.spread**powers, axis=1)]
    raw: Array = thetas / units @ multiplied_out(powers, variable.centre)
    return raw


def fits_of(study: Study) -> Fits:
    """The study's fits and their errors."""
    return fits_by_strength(study, (study.alpha,))[0]


def fits_by_strength(study: Study, alphas: Sequence[float]) -> list[Fits]:
    """The fits under each of these strengths, in place of the study's own."""
    samples, truth = samples_of(study), _truth(study)
    key = ("fits of samples", replace(study, alpha=0), tuple(alphas))
    return kept(key, lambda: _fits(study, alphas, samples, truth))


def fits_by_size(study: Study) -> dict[int, Fits | None]:
    """The fits at the study's number of points, and at the usual ones that its source can give.

    A size that would take too much work has None.
    """
    found: dict[int, Fits | None] = {study.n: fits_of(study)}
    for n in USUAL_SIZES:
        if n < study.n or (n > study.n and isinstance(study.source, Generated)):
            other = replace(study, n=n, count=min(POINTS_FOR_A_SIZE // n, study.count))
            found[n] = if_affordable(partial(fits_of, other))
    return {n: found[n] for n in sorted(found)}


def _fits(study: Study, alphas: Sequence[float], samples: Samples, truth: Truth | None) -> list[Fits]:
    rounds = 60 * MOST_UPDATES if study.loss == "perceptron" else 1000
    spend(rounds + study.count * _fitting_work(study, len(alphas)))
    variable = variable_of(study)
    scaled = replace(samples, x=variable.apply(samples.x)) if variable else samples
    # On the inputs themselves, the perceptron makes the updates that a calculation by hand does.
    designs = Designs(scaled, study.degree, standardize=study.loss != "perceptron" or study.degree > 1)
    if study.loss == "squared":
        return [_judged_on_values(study, designs, thetas, truth) for thetas in ridge(designs, alphas)]
    if study.loss == "cross_entropy":
        return [_judged_on_classes(study, designs, logistic(designs, alpha)) for alpha in alphas]
    thetas, updates, converged = perceptron(designs, MOST_UPDATES)
    return [replace(_judged_on_classes(study, designs, thetas), updates=updates, converged=converged)]


def _judged_on_values(study: Study, designs: Designs, fitted: Array, truth: Truth | None) -> Fits:
    thetas = designs.to_raw(fitted)
    training = _without_rounding(np.mean((designs.scores(fitted) - designs.t) ** 2, axis=1), designs)
    if truth:
        test, parts = truth.errors(thetas), truth.parts(thetas)
    else:
        x, t, unseen = _test_points(study, designs.samples)
        z = thetas @ design_at(study, x).T
        test, parts = mean_where((z - t) ** 2, unseen, axis=1), parts_on_unseen(z, t, unseen)
    bias_squared, variance = _without_rounding(np.array([parts.bias_squared, parts.variance]), designs)
    parts = replace(parts, bias_squared=bias_squared, variance=variance)
    return Fits(thetas, training, _without_rounding(test, designs), parts.total, parts)


def _without_rounding(squares: Array, designs: Designs) -> Array:
    """An exact fit has the error 0, and not one such as 1e-32."""
    return np.where(squares < 1e-22 * np.mean(designs.t**2), 0.0, squares)


def _judged_on_classes(study: Study, designs: Designs, fitted: Array) -> Fits:
    thetas, (x, t, unseen) = designs.to_raw(fitted), _test_points(study, designs.samples)
    training = np.mean((designs.scores(fitted) >= 0) != designs.t, axis=1)
    is_wrong = (thetas @ design_at(study, x).T >= 0) != (t == 1)
    wrong, tested = (_counts(each) for each in (is_wrong & unseen, unseen))
    test = wrong / np.where(tested, tested, np.nan)
    return Fits(thetas, training, test, float(wrong.sum() / (tested.sum() or np.nan)))


def _counts(flags: Array) -> Array:
    """How many flags of each row are set. Counting them eight at a time is far quicker than `sum`."""
    counts: Array = np.bitwise_count(np.packbits(flags, axis=1)).sum(axis=1, dtype=int)
    return counts


def _truth(study: Study) -> Truth | None:
    """The true curve, if the samples are values from a generator."""
    source = study.source
    if not isinstance(source, Generated) or not (curve := GENERATORS[source.name].truth):
        return None

    def work_out() -> Truth:
        spend(NEW_VALUES * (0.2 + 0.04 * study.size))
        x, t = fresh_examples(source.name, NEW_VALUES, source.noise, source.seed)
        return Truth(design_of(x, study.degree), curve(x), t)

    return kept(("truth", source, study.degree), work_out)


def _test_points(study: Study, samples: Samples) -> tuple[Array, Array, Array]:
    """Inputs (m, d) and targets (m,) to test on, and (k, m) whether each sample is without them."""
    source = study.source
    if isinstance(source, Generated):
        x, t = fresh_examples(source.name, NEW_CLASSES, source.noise, source.seed)
        return x, t, np.ones((study.count, len(t)), bool)
    points = source.points
    if points.own_test.any():
        unseen = np.tile(points.own_test, (study.count, 1))
    else:
        unseen = np.tile(~points.shaped_axes, (study.count, 1))
        unseen[np.arange(study.count)[:, None], samples.rows] = False
    some = np.random.RandomState(0).permutation(np.flatnonzero(unseen.any(axis=0)))[:MOST_TESTED]
    return points.x[some], points.t[some], unseen[:, some]


def _drawing_work(n: int) -> float:
    return 35 + 0.2 * n


def _fitting_work(study: Study, strengths: int) -> float:
    """The work of fitting one sample under so many strengths, and of testing those fits."""
    n, size = study.n, study.size
    per_point = {
        "squared": 0.1 + size * (0.08 + 0.003 * strengths),
        "cross_entropy": strengths * (0.2 + 0.2 * size),
        "perceptron": MOST_UPDATES * (0.012 + 0.0003 * size),
    }[study.loss]
    has_truth = study.loss == "squared" and isinstance(study.source, Generated)
    return 20 + 0.2 * size**2 + n * per_point + strengths * (2 if has_truth else 60)


def affordable(study: Study) -> Study:
    """The study with as many of its samples as its share of the account pays for.

    For values that is at every degree, since the chart of bias and variance compares them all.
    """
    degrees = range(MAX_DEGREE + 1) if study.loss == "squared" else [study.degree]
    work = _drawing_work(study.n) + sum(_fitting_work(replace(study, degree=d), 1) for d in degrees)
    most = min(share("many samples") / work, study.count)
    return replace(study, count=max(int(most), FEWEST_SAMPLES))
