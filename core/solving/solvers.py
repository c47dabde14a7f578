"""Two solvers for a well-conditioned convex problem: one for smooth losses, one for kinked ones.

Each checks its answer, and raises `Unsolved` rather than return weights that are not the best.
"""

from dataclasses import dataclass, replace
from typing import cast

import clarabel
import numpy as np
from scipy import sparse
from scipy.linalg.blas import dasum
from scipy.linalg.lapack import dpocon, dposv

from core.arrays import Array, any_nonzero, triangle
from core.collinear import clearly_independent, share_evenly
from core.losses import Loss, softmax
from core.once import once
from core.solving.lasso import Bowl, RootBowl, lasso_minimum
from core.solving.linear_program import Unsolved, linear_program
from core.work import program_work, spend

_STEP_LENGTHS = [0.5**halvings for halvings in range(40)]


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise, over rows v: mean loss(design·v, targets) + vᵀ·ridge·v or lasso·|v|."""

    loss: Loss
    design: Array
    targets: Array
    ridge: Array
    lasso: Array
    weights: Array | None = None
    """(n, 1): what each example's loss is multiplied by."""

    @once
    def has_lasso(self) -> bool:
        """Whether the penalty is the lasso. If so, `ridge` is zero."""
        return bool(any_nonzero(self.lasso))

    @once
    def is_well_posed(self) -> bool:
        """Whether no feature comes near to being a mix of the others."""
        return clearly_independent(self.design)

    def weighted(self, values: Array) -> Array:
        """Values (n, m), each times its example's weight."""
        return values if self.weights is None else values * self.weights

    def slopes(self, z: Array) -> Array:
        """Each example's weighted dL/dz."""
        return self.weighted(self.loss.slope(z, self.targets))

    def evaluate(self, rows: Array) -> tuple[Array, float]:
        """The scores and the cost."""
        spend(15 + self.targets.size * (0.03 + 0.001 * self.design.shape[1]))
        z = rows.dot(self.design.T).T
        if self.has_lasso:
            penalty = sum(np.abs(rows).dot(self.lasso).tolist())
        else:
            penalty = float(np.vdot(rows.dot(self.ridge), rows))
        return z, float(self.weighted(self.loss.value(z, self.targets)).sum()) / len(z) + penalty

    def gradient(self, rows: Array) -> Array:
        """The gradient of the cost without its lasso term, in the shape of `rows`."""
        slopes = self.slopes((rows @ self.design.T).T)
        gradient: Array = slopes.T @ self.design / len(slopes) + 2 * rows @ self.ridge
        return gradient


def newton(problem: Problem, guess: Array | None = None) -> Array:
    """Solve a smooth loss by Newton's method, from the rows of weights `guess` if they are given."""
    rows = np.zeros((problem.targets.shape[1], problem.design.shape[1])) if guess is None else guess
    is_even = problem.weights is None  # the two short cuts count every example alike
    if is_even and problem.loss.quadratic:
        # A QR factorisation gives a few rows that have the same sum of squares as all of them.
        few = triangle(np.vstack([problem.design.T, problem.targets.T]).T)
        few *= np.sqrt(len(few) / len(problem.design))
        problem = replace(problem, design=few[:, :-1], targets=few[:, -1:])
    elif is_even and len(problem.design) > 4000 and guess is None:
        # Start from a few steps on a sample. It may be separable, so more steps could run away.
        design, targets = (np.asfortranarray(each[::13]) for each in (problem.design, problem.targets))
        sample = replace(problem, design=design, targets=targets)
        early, _ = _newton_steps(sample, rows, 4)
        if problem.evaluate(early)[1] < sample.evaluate(rows)[1]:  # better than zero weights
            rows = early
    rows, settled = _newton_steps(problem, rows, 200)
    spend(100 + 0.005 * problem.design.size)
    if not (settled and _is_stationary(problem, rows)):
        raise Unsolved("Newton's method did not settle")
    if not problem.has_lasso or problem.is_well_posed:
        return rows
    # A zero weight can be used at no cost if the loss pulls it as hard as the penalty holds it back.
    pull = -problem.gradient(rows)
    free = np.abs(pull) >= (1 - 1e-6) * problem.lasso
    return _most_even(problem, rows, np.sign(np.where(rows == 0, pull * free, rows)))


def _is_stationary(problem: Problem, rows: Array) -> bool:
    """Whether the terms of the gradient cancel, as they do at the minimum of a convex cost."""
    gradient, lasso, t = problem.gradient(rows), problem.lasso, problem.targets
    left = np.where(rows == 0, np.abs(gradient) - lasso, np.abs(gradient + lasso * np.sign(rows)))
    sizes = np.abs(problem.design)
    slopes = np.abs(problem.slopes((rows @ problem.design.T).T))
    rounding = 1e-12 * problem.loss.stiffness * (sizes @ np.abs(rows).T + np.abs(t)).max()
    allowed = np.linalg.norm((1e-6 * slopes + rounding).T @ sizes) / len(t)
    return bool((left <= allowed + 1e-6 * np.abs(rows) @ np.abs(problem.ridge)).all())


def _most_even(problem: Problem, rows: Array, signs: Array) -> Array:
    """Of the lasso's optima, the one that shares weight most evenly between dependent features.

    Otherwise rounding would choose among them, and choose differently at each strength. `signs` has
    the sign that each weight may take, or 0 if it must stay zero.
    """
    even, usable = rows.copy(), (problem.lasso > 0) & (signs != 0)
    for row, sign, used in zip(even, signs, usable, strict=True):
        if used.sum() > 1:
            row[used] = share_evenly(problem.design[:, used], row[used], sign[used])
    return even if problem.evaluate(even)[1] <= (1 + 1e-9) * problem.evaluate(rows)[1] else rows


def _newton_steps(problem: Problem, rows: Array, steps: int) -> tuple[Array, bool]:
    """Steps towards the exact minimum of the local quadratic plus the L1 term.

    Returns where they end, and whether that is the optimum.
    """
    design, shape, n = problem.design, rows.shape, len(problem.design)
    lasso, ridge = problem.lasso, 2 * problem.ridge
    if len(rows) > 1:
        lasso = np.tile(lasso, len(rows))
        ridge = (np.eye(len(rows))[:, None, :, None] * ridge[:, None]).reshape(rows.size, -1)
    work = 70 + n * (0.02 * len(rows) + rows.size * (0.004 + 0.0001 * rows.size)) + 0.02 * rows.size**2
    (z, cost), ridge_sizes = problem.evaluate(rows), np.abs(ridge)
    for _ in range(steps):
        spend(work)
        v, slopes = rows.ravel(), problem.slopes(z)
        gradient = slopes.T.dot(design).ravel() / n
        if problem.has_lasso:
            step = _lasso_step(problem, z, gradient, lasso, v)
            promised = -float(gradient.dot(step) + lasso.dot(np.abs(v + step) - np.abs(v)))
        else:
            gradient += ridge.dot(v)
            step = -_solved(_loss_hessian(problem, z) + ridge, gradient)
            promised = -float(gradient.dot(step))
        step = step.reshape(shape)
        term_sizes = dasum((slopes * z).ravel("K")) / n
        if not problem.has_lasso:
            term_sizes += np.abs(v).dot(ridge_sizes).dot(np.abs(v))
        # Each step squares the error, so after one more the error is too small to show in the cost.
        if promised <= 1e-10 * cost + 1e-15 * term_sizes:
            return rows + step, True
        if not (found := _line_search(problem, rows, step, cost, promised)):
            return rows, True  # no step lowers the cost by more than its rounding error
        rows, z, cost = found
    return rows, False


def _line_search(
    problem: Problem, rows: Array, step: Array, cost: float, promised: float
) -> tuple[Array, Array, float] | None:
    """Rows along the step that cost less, with their scores and their cost."""
    for length in _STEP_LENGTHS:
        trial = rows + length * step
        z, lower = problem.evaluate(trial)
        if lower < cost - 1e-4 * length * promised:
            break
    else:
        return None
    # A quadratic falls by half the promise. Where the loss tails off it falls by more, so go on.
    if length == 1 and cost - lower > 0.55 * promised:
        further = trial + step
        if problem.has_lasso:  # a weight that the step took to zero stays there
            further = np.where(further * trial > 0, further, 0.0)
        there, lowest = problem.evaluate(further)
        if lowest < lower:
            return further, there, lowest
    return trial, z, lower


def _lasso_step(problem: Problem, z: Array, gradient: Array, lasso: Array, v: Array) -> Array:
    """Under L1 the features cannot be whitened, so the Hessian may be too near to singular to use."""
    spend(35)
    lowest = None
    if problem.is_well_posed and problem.loss.curvature:  # softmax's Hessian is always singular
        lowest = lasso_minimum(Bowl(_loss_hessian(problem, z)), gradient, lasso, v)
    if lowest is None:
        lowest = lasso_minimum(RootBowl(_hessian_root(problem, z)), gradient, lasso, v)
    assert lowest is not None
    step: Array = lowest - v
    return step


def _solved(hessian: Array, gradient: Array) -> Array:
    """H⁻¹g. Cholesky's method is far quicker, but only least squares suits a flat direction."""
    factor, solution, failed = dposv(hessian, gradient)
    if failed or not dpocon(factor, np.abs(hessian).sum(axis=0).max())[0] > 1e-10:
        spend(80 + 0.13 * hessian.size)
        solution = np.linalg.lstsq(hessian, gradient, rcond=1e-14)[0]
    return cast(Array, solution)


def _curvatures(problem: Problem, z: Array) -> Array:
    """Each example's d²L/dz². A straight stretch is bent a little, or a step could not be sized."""
    loss, t = problem.loss, problem.targets
    assert loss.curvature is not None
    curvatures = loss.curvature(z, t)
    if np.count_nonzero(curvatures) == curvatures.size:
        return problem.weighted(curvatures)
    values = loss.value(z, t)
    slight = 1e-3 * loss.slope(z, t) ** 2 / np.where(values > 0, values, np.inf)
    return problem.weighted(np.where(curvatures > 0, curvatures, slight))


def _loss_hessian(problem: Problem, z: Array) -> Array:
    design = problem.design
    n, width = design.shape
    if problem.loss.curvature is not None:
        plain: Array = design.T.dot(_curvatures(problem, z) / n * design)
        return plain
    # Softmax: the sum over examples of (diag(y) - y·yᵀ) ⊗ x·xᵀ.
    if problem.weights is not None:
        design = design * np.sqrt(problem.weights)
    weighted = (softmax(z).T[:, None, :] * design.T).reshape(-1, n)
    hessian: Array = -weighted @ weighted.T
    for first in range(0, len(hessian), width):
        block = slice(first, first + width)
        hessian[block, block] += weighted[block] @ design
    hessian /= n
    return hessian


def _hessian_root(problem: Problem, z: Array) -> Array:
    """R, with RᵀR the loss's Hessian, damped just enough for collinear features."""
    spend(50 + 0.13 * (z.shape[1] * problem.design.shape[1]) ** 2)
    if problem.loss.curvature is None:
        sizes, directions = np.linalg.eigh(_loss_hessian(problem, z))
        floored: Array = (directions * np.sqrt(np.maximum(sizes, 1e-12 * (abs(sizes[-1]) or 1.0)))).T
        return floored
    scales = np.sqrt(_curvatures(problem, z) / len(z))
    root = triangle(scales * problem.design)
    return np.vstack([root, 1e-12 * (np.abs(root).max() or 1.0) * np.eye(problem.design.shape[1])])


def quadratic_program(problem: Problem) -> Array:
    """Solve a piecewise-linear loss with Clarabel. The unknowns are v, |v| and each example's loss."""
    assert problem.loss.pieces is not None
    design, t = problem.design, problem.targets[:, 0]
    n, width = design.shape
    if problem.evaluate(np.zeros((1, width)))[1] == 0:  # as when a tube is wider than the data
        return np.zeros((1, width))
    spend(program_work(problem.loss, n, width - 1))
    sizes = np.abs(t[t != 0]) if t.any() else np.ones(1)
    unit = max(np.median(sizes), 1e-4 * sizes.max())  # a typical target, whatever the outliers
    pieces = [(np.zeros(n), np.zeros(n)), *problem.loss.pieces(t)]
    penalized = np.flatnonzero(problem.lasso)
    picks = np.eye(width)[penalized]

    # Each row says that a linear function of v is at most one of the other unknowns.
    linear = np.vstack([picks, -picks, *(slope[:, None] * design for slope, _ in pieces)])
    ceilings = np.concatenate(
        [np.tile(np.arange(len(penalized)), 2), np.tile(len(penalized) + np.arange(n), len(pieces))]
    )
    row, column = np.nonzero(linear)
    entries = np.concatenate([linear[row, column], -np.ones(len(linear))])
    where = np.concatenate([row, np.arange(len(linear))]), np.concatenate([column, width + ceilings])
    constraints = sparse.csc_matrix((entries, where))
    bounds = np.concatenate([np.zeros(2 * len(penalized)), *(-level / unit for _, level in pieces)])
    ridge, unknowns = np.triu(2 * n * unit * problem.ridge), constraints.shape[1]
    row, column = np.nonzero(ridge)
    quadratic = sparse.csc_matrix((ridge[row, column], (row, column)), shape=(unknowns, unknowns))
    counts = problem.weighted(np.ones((n, 1)))[:, 0]
    prices = np.concatenate([np.zeros(width), n * problem.lasso[penalized], counts])

    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    settings.reduced_tol_gap_abs = settings.reduced_tol_gap_rel = settings.reduced_tol_feas = 1e-7
    cones = [clarabel.NonnegativeConeT(len(bounds))]
    solution = clarabel.DefaultSolver(quadratic, prices, constraints, bounds, cones, settings).solve()
    v = np.array(solution.x[:width])
    v[np.abs(v) < 1e-9] = 0.0  # an interior-point method only approaches the zeros
    rows: Array = unit * v[None]
    if solution.status in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved):
        # No weights cost less than the dual value, so weights that come this near it are the best.
        cost, lowest = problem.evaluate(rows)[1], solution.obj_val_dual * unit / n
        if cost - lowest <= 1e-6 * (cost + unit):
            return _most_even(problem, rows, np.sign(rows))
    if problem.ridge.any():
        raise Unsolved("the quadratic program did not settle")
    return unit * linear_program(prices, constraints, bounds)[0][None, :width]
