"""Two solvers for a well-conditioned convex problem: one for smooth losses, one for kinked ones."""

from dataclasses import dataclass

import clarabel
import numpy as np
from scipy import sparse

from core.arrays import Array
from core.losses import Loss, softmax


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise, over rows v: mean loss(design·v, targets) + vᵀ·ridge·v + lasso·|v|."""

    loss: Loss
    design: Array
    targets: Array
    ridge: Array
    lasso: Array

    def evaluate(self, rows: Array) -> tuple[Array, float]:
        """The scores and the cost."""
        z = (rows @ self.design.T).T
        penalty = np.sum(rows @ self.ridge * rows) + np.sum(np.abs(rows) @ self.lasso)
        return z, float(self.loss.value(z, self.targets).sum() / len(z) + penalty)


def newton(problem: Problem) -> Array:
    """Damped Newton steps, each to the exact minimum of the local quadratic plus the L1 term."""
    design, t = problem.design, problem.targets
    rows = np.zeros((t.shape[1], design.shape[1]))
    lasso, ridge = np.tile(problem.lasso, len(rows)), np.kron(np.eye(len(rows)), 2 * problem.ridge)
    z, cost = problem.evaluate(rows)
    for _ in range(200):
        v = rows.ravel()
        gradient = (problem.loss.slope(z, t).T @ design).ravel() / len(z) + ridge @ v
        hessian = _loss_hessian(problem, z) + ridge
        step = _quadratic_minimum(hessian, gradient, lasso, v) - v
        promised = -(gradient @ step + lasso @ (np.abs(v + step) - np.abs(v)))
        if promised <= 1e-13 * cost:  # too little for the cost to show, and safe to take whole
            return rows + step.reshape(rows.shape)
        for length in 0.5 ** np.arange(40):
            trial = rows + length * step.reshape(rows.shape)
            z, lower = problem.evaluate(trial)
            if lower < cost - 1e-4 * length * promised:
                break
        else:
            break
        rows, cost = trial, lower
    return rows


def _loss_hessian(problem: Problem, z: Array) -> Array:
    design = problem.design
    n, width = design.shape
    if problem.loss.curvature is not None:
        plain: Array = design.T @ (problem.loss.curvature(z, problem.targets) * design) / n
        return plain
    # Softmax: the sum over examples of (diag(y) - y·yᵀ) ⊗ x·xᵀ.
    weighted = (softmax(z).T[:, None, :] * design.T).reshape(-1, n)
    hessian: Array = -weighted @ weighted.T
    for first in range(0, len(hessian), width):
        block = slice(first, first + width)
        hessian[block, block] += weighted[block] @ design
    hessian /= n
    return hessian


def _quadratic_minimum(hessian: Array, gradient: Array, lasso: Array, at: Array) -> Array:
    """Minimise gradient·d + ½dᵀ·hessian·d + lasso·|at + d|, and return at + d.

    With an L1 term this is an active-set method: solve with the signs held, stop at the first weight
    that would cross zero and drop it, and admit the zero weight that is pulled hardest.
    """
    if not lasso.any():
        direct: Array = at - np.linalg.lstsq(hessian, gradient, rcond=1e-14)[0]
        return direct
    hessian = hessian + 1e-12 * np.abs(hessian).max() * np.eye(len(at))  # collinear features
    v, signs = at.copy(), np.sign(at)
    for _ in range(20 * len(v)):
        active = (signs != 0) | (lasso == 0)
        pull = gradient + hessian @ (v - at) + lasso * signs
        step = np.zeros_like(v)
        step[active] = -np.linalg.solve(hessian[active][:, active], pull[active])
        crossing = np.flatnonzero((lasso > 0) & (signs * (v + step) < 0))
        if len(crossing):
            first = crossing[np.argmin(-v[crossing] / step[crossing])]
            v -= v[first] / step[first] * step
            v[first] = signs[first] = 0.0
            continue
        v += step
        pull = gradient + hessian @ (v - at)
        excess = np.where(active, 0.0, np.abs(pull) - lasso * (1 + 1e-10))
        if excess.max() <= 0:
            break
        signs[excess.argmax()] = -np.sign(pull[excess.argmax()])
    return v


def quadratic_program(problem: Problem) -> Array:
    """Solve a piecewise-linear loss with Clarabel. The unknowns are v, |v| and each example's loss."""
    assert problem.loss.pieces is not None
    design, t = problem.design, problem.targets[:, 0]
    n, width = design.shape
    unit = float(np.abs(t).max()) or 1.0  # the unknowns are measured in the targets' size
    pieces = [(np.zeros(n), np.zeros(n)), *problem.loss.pieces(t)]
    taxed = np.flatnonzero(problem.lasso)
    picks = np.eye(width)[taxed]

    # Each row says that a linear function of v is at most one of the other unknowns.
    linear = np.vstack([picks, -picks, *(slope[:, None] * design for slope, _ in pieces)])
    ceilings = np.concatenate(
        [np.tile(np.arange(len(taxed)), 2), np.tile(len(taxed) + np.arange(n), len(pieces))]
    )
    row, column = np.nonzero(linear)
    entries = np.concatenate([linear[row, column], -np.ones(len(linear))])
    where = np.concatenate([row, np.arange(len(linear))]), np.concatenate([column, width + ceilings])
    constraints = sparse.csc_matrix((entries, where))
    bounds = np.concatenate([np.zeros(2 * len(taxed)), *(-level / unit for _, level in pieces)])
    ridge = sparse.csc_matrix(np.triu(2 * n * unit * problem.ridge))
    others = sparse.csc_matrix((len(taxed) + n, len(taxed) + n))
    quadratic = sparse.block_diag([ridge, others], format="csc")
    prices = np.concatenate([np.zeros(width), n * problem.lasso[taxed], np.ones(n)])

    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    cones = [clarabel.NonnegativeConeT(len(bounds))]
    solution = clarabel.DefaultSolver(quadratic, prices, constraints, bounds, cones, settings).solve()
    v = np.array(solution.x[:width])
    v[np.abs(v) < 1e-9] = 0.0  # an interior-point method only approaches the zeros
    rows: Array = unit * v[None]
    return rows
