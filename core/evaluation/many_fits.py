"""One polynomial model, fitted to many samples at once.

Each fit is the one that `core.solve` or `core.perceptron.trace` gives for its sample alone. The first
axis of every array counts the samples.
"""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array, LiveArray
from core.evaluation.samples import Samples
from core.features import expand, polynomial
from core.losses import CROSS_ENTROPY, sign_of
from core.scaling import FLAT_POWER, multiplied_out

_FLAT_DIRECTION = 1e-12
"""A sample does not vary along a direction whose singular value is below this share of the largest."""
_MOST_NEWTON_STEPS = 60


def design_of(x: LiveArray, degree: int, inputs: int | None = None) -> LiveArray:
    """(n, size): a 1 and the monomials of x (n, d). For a formula, say how many `inputs` it has."""
    ones = np.ones_like(x[:, :1], dtype=float)
    monomials = polynomial(degree, inputs or x.shape[1])
    return np.concatenate([ones, expand(x, monomials)], axis=1) if monomials else ones


def powers_of(degree: int, inputs: int) -> Array:
    """(size - 1, inputs): the power of each input in each monomial."""
    return np.array([each.powers[:inputs] for each in polynomial(degree, inputs)])


class Designs:
    """Each sample's design matrix, with its features standardised by that sample alone."""

    def __init__(self, samples: Samples, degree: int, standardize: bool = True) -> None:
        count, n, inputs = samples.x.shape
        self.samples, self.t, self._powers = samples, samples.t, powers_of(degree, inputs)
        self._is_scaled = standardize and degree > 0
        self._middle = samples.x.mean(axis=1, keepdims=True)
        x = samples.x
        if self._is_scaled:
            x = np.where(np.ptp(x, axis=1, keepdims=True) > 0, x - self._middle, 0.0)
        self.matrices = design_of(x.reshape(-1, inputs), degree).reshape(count, n, -1)
        """(k, n, size)"""
        if self._is_scaled:
            features = self.matrices[..., 1:]
            self._centre, spread = features.mean(axis=1), features.std(axis=1)
            usual = np.prod(x.std(axis=1, keepdims=True) ** self._powers, axis=2)
            self._spread = np.where(spread > FLAT_POWER * usual, spread, np.inf)
            self.matrices[..., 1:] = (features - self._centre[:, None]) / self._spread[:, None]

    def to_raw(self, thetas: Array) -> Array:
        """Weights (..., k, size) for the `matrices`, as weights for the monomials of x itself."""
        if not self._is_scaled:
            return thetas
        w = thetas[..., 1:] / self._spread
        b = thetas[..., :1] - np.sum(w * self._centre, axis=-1, keepdims=True)
        centred = np.concatenate([b, w], axis=-1)[..., None, :]
        raw: Array = centred @ multiplied_out(self._powers, self._middle[:, None])
        return raw[..., 0, :]

    def scores(self, thetas: Array) -> Array:
        """(..., k, n): what weights for the `matrices` make of their own samples."""
        return (self.matrices @ thetas[..., None])[..., 0]


def ridge(designs: Designs, alphas: Sequence[float]) -> Array:
    """(alphas, k, size): least squares under each L2 penalty, for standardised designs.

    Where several weights fit equally well, these are the smallest.
    """
    mean = designs.t.mean(axis=1, keepdims=True)
    left, sizes, right = np.linalg.svd(designs.matrices[..., 1:], full_matrices=False)
    along = ((designs.t - mean)[:, None] @ left)[:, 0]
    damping = 2 * designs.t.shape[1] * np.reshape(alphas, (-1, 1, 1))
    is_used = sizes > _FLAT_DIRECTION * sizes[:, :1]
    gains = sizes / np.where(is_used, sizes**2 + damping, np.inf)
    w = ((gains * along)[..., None, :] @ right)[..., 0, :]
    return np.concatenate([np.broadcast_to(mean, (*w.shape[:2], 1)), w], axis=-1)


def logistic(designs: Designs, alpha: float) -> Array:
    """(k, size): logistic regression under an L2 penalty above 0, by Newton's method."""
    design, t, loss = designs.matrices, designs.t, CROSS_ENTROPY
    count, n, size = design.shape
    alphas = alpha * (np.arange(size) > 0)
    assert loss.curvature is not None

    def costs(thetas: Array) -> Array:
        total: Array = loss.value(designs.scores(thetas), t).mean(axis=1) + thetas**2 @ alphas
        return total

    thetas = np.zeros((count, size))
    for _ in range(_MOST_NEWTON_STEPS):
        z, before = designs.scores(thetas), costs(thetas)
        gradients = (loss.slope(z, t)[:, None] @ design)[:, 0] / n + 2 * alphas * thetas
        hessians = (design.mT * loss.curvature(z, t)[:, None]) @ design / n + np.diag(2 * alphas)
        steps = -np.linalg.solve(hessians, gradients[..., None])[..., 0]
        is_near = -np.sum(gradients * steps, axis=1) <= 1e-10 * before
        if is_near.all():
            return thetas + steps
        while (overshot := (costs(thetas + steps) > before) & ~is_near).any():
            steps[overshot] /= 2
        thetas += steps
    return thetas


def perceptron(designs: Designs, most_updates: int) -> tuple[Array, Array, Array]:
    """From zero at rate 1: the last weights (k, size), the updates made, and which runs converged."""
    signed = sign_of(designs.t)[..., None] * designs.matrices  # an update adds one of these rows
    count, n, size = signed.shape
    thetas, updates = np.zeros((count, size)), np.full(count, most_updates)
    converged, order = np.zeros(count, bool), np.arange(n, dtype=np.int32)
    running, now, last = np.arange(count), thetas.copy(), np.full(count, -1, np.int32)
    for made in range(most_updates + 1):
        wrong = (signed @ now[..., None])[..., 0] <= 0
        # A pass goes on after the last mistake, and then begins again at the first example.
        ahead = np.concatenate([wrong & (order > last[:, None]), wrong], axis=1)
        each, last = np.arange(len(now)), (ahead.argmax(axis=1) % n).astype(np.int32)
        if not (goes_on := wrong[each, last]).all():
            done = running[~goes_on]
            thetas[done], updates[done], converged[done] = now[~goes_on], made, True
            running, signed, now, last = (part[goes_on] for part in (running, signed, now, last))
        if made == most_updates or not len(running):
            break
        now += signed[each[: len(now)], last]
    thetas[running] = now
    return thetas, updates, converged
