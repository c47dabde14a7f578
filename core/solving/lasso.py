"""The minimum of a quadratic plus an L1 term: one step of Newton's method under that penalty."""

import numpy as np
from scipy.linalg.lapack import dgeqrf, dposv, dpotrs

from core.arrays import Array
from core.work import spend

WELL_APART = 1e-5
"""Cholesky's method is trusted while this much of each column's length is not in the earlier ones."""


class Bowl:
    """The quadratic ½dᵀHd, given by its Hessian H. This is the quick form."""

    admits_several = True
    """Whether several weights may leave zero at once. They must not, if they may be dependent."""

    def __init__(self, matrix: Array) -> None:
        self.matrix = matrix

    def slope(self, d: Array) -> Array:
        """Hd."""
        slope: Array = self.matrix.dot(d)
        return slope

    def solved(self, used: Array, pull: Array) -> Array | None:
        """H⁻¹·pull within the weights whose indices are `used`, or None if it cannot be trusted."""
        hessian = self.matrix.take(used, 0).take(used, 1)
        factor, solution, failed = dposv(hessian, pull)
        spare = factor.diagonal() ** 2 - WELL_APART**2 * hessian.diagonal()
        return None if failed or not spare[spare.argmin()] > 0 else solution

    def lengths(self) -> Array:
        """The square roots of H's diagonal."""
        lengths: Array = np.sqrt(np.abs(self.matrix.diagonal()))
        return lengths


class RootBowl(Bowl):
    """The quadratic ½|Rd|², given by R. On correlated features, forming RᵀR loses half the digits."""

    admits_several = False

    def slope(self, d: Array) -> Array:
        slope: Array = self.matrix.dot(d).dot(self.matrix)
        return slope

    def solved(self, used: Array, pull: Array) -> Array | None:
        spend(5 + 0.02 * len(used) ** 2)
        factor = dgeqrf(self.matrix[:, used])[0][: len(used)]  # dpotrs reads only its upper triangle
        solution: Array = dpotrs(factor, pull)[0]
        return solution

    def lengths(self) -> Array:
        lengths: Array = np.linalg.norm(self.matrix, axis=0)
        return lengths


def lasso_minimum(bowl: Bowl, gradient: Array, lasso: Array, at: Array) -> Array | None:
    """Minimise gradient·d + bowl(d) + lasso·|at + d|, and return at + d; None if the bowl fails.

    This is an active-set method: solve with the signs held, go that way for as long as the cost falls,
    drop a weight that then stands at zero, and admit the zero weights that are pulled hard enough.
    One entry of `lasso` must be 0, as the bias's is.
    """
    v, pull, work = at.copy(), gradient, 30 + 0.01 * len(at) ** 2
    held = lasso * np.sign(at)  # the slope of the L1 term
    is_free = lasso == 0
    active = np.logical_or(v, is_free)
    for _ in range(20 * len(v)):
        spend(work)
        (used,) = active.nonzero()
        before, slopes = v[used], held[used]
        uphill = pull[used] + slopes
        back = bowl.solved(used, uphill)
        if back is None:
            return None
        after = before - back
        (crossing,) = (slopes * after < 0).nonzero()
        if len(crossing):
            zeros = sorted(
                (before.item(j) / back.item(j), 2 * slopes.item(j) * back.item(j), used.item(j))
                for j in crossing.tolist()
            )
            if not zeros[0][0]:  # of several weights that were admitted together, some may turn back
                active[[which for part, _, which in zeros if not part]] = False
                continue
            length, dropped = _lowest_along(float(back.dot(uphill)), zeros)
            v[used] = before - length * back
            if dropped is not None:
                v[dropped] = 0.0
            held, active = lasso * np.sign(v), np.logical_or(v, is_free)
            pull = gradient + bowl.slope(v - at)
            continue
        v[used] = after
        if len(used) == len(v):
            break
        pull = gradient + bowl.slope(v - at)
        excess = np.abs(pull) - lasso * (1 + 1e-10)
        excess[used] = 0.0
        if excess[excess.argmax()] <= 0:
            break
        # On a very large feature the penalty is below rounding. Noise must not admit its weight.
        lengths = bowl.lengths()
        excess -= 1e-15 * lengths.dot(np.abs(v) + np.abs(at)) * lengths
        (admitted,) = (excess > 0).nonzero()
        if not len(admitted):
            break
        if not bowl.admits_several:
            admitted = excess.argmax(0, keepdims=True)
        held[admitted], active[admitted] = -np.sign(pull[admitted]) * lasso[admitted], True
    return v


def _lowest_along(fall: float, zeros: list[tuple[float, float, int]]) -> tuple[float, int | None]:
    """The best part of a step, and which weight it leaves at zero, if any.

    Along the step the cost's slope goes from -`fall` to 0. But it jumps wherever a weight passes zero:
    `zeros` has, in order, that part of the step, the jump and the weight's index.
    """
    risen = 0.0
    for part, jump, which in zeros:
        if risen and risen >= (1 - part) * fall:
            break
        risen += jump
        if risen >= (1 - part) * fall:
            return part, which
    return 1 - risen / fall, None
