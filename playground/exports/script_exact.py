"""The lines of an exported script that find the exact optimum of one score, with NumPy alone.

`core` uses a library for kinked costs. A script rounds the kinks off and uses Newton's method, which
is short enough to read. The loss and the penalty are still written out from their definitions.
"""

import numpy as np

from core.objective import Objective
from core.penalties import L1, L2, NONE
from playground.exports.script_parts import indented
from playground.exports.source import assignments, source_of, variable


def can_solve(objective: Objective) -> bool:
    """Whether there is one score, and no two of a kinked loss's pieces are ever above 0 together."""
    z, t = np.meshgrid(np.linspace(-9, 9, 181), [0.0, 1.0])
    pieces = objective.loss.pieces(t) if objective.loss.pieces else []
    is_plain = objective.model.outputs == 1 and not objective.recipe.class_weight
    return is_plain and bool(np.all(sum(a * z + c > 1e-9 for a, c in pieces) <= 1))


def exact_lines(objective: Objective) -> list[str]:
    """From the design `X` and the targets `T` to `theta`."""
    lines = ["n, t = len(X), T[:, 0]"]
    if objective.penalty is not NONE:
        is_weight = "(np.arange(X.shape[1]) > 0)"
        lines.append(f"alpha = {float(objective.alpha)!r} * {is_weight}  # a bias is never penalised")
    is_direct = objective.loss.quadratic and objective.penalty is not L1
    return lines + (_least_squares(objective) if is_direct else _newton(objective))


def _least_squares(objective: Objective) -> list[str]:
    lines = []
    if objective.penalty is L2:
        lines = [
            "# Ridge is least squares with an extra row for each weight, which pulls it towards 0.",
            "X = np.vstack([X, np.diag(np.sqrt(2 * n * alpha))])",
            "t = np.concatenate([t, np.zeros(len(alpha))])",
        ]
    return [
        *lines,
        "size = np.linalg.norm(X, axis=0)  # columns of one size keep more digits",
        "size[size == 0] = np.inf",
        "theta = np.linalg.lstsq(X / size, t, rcond=None)[0] / size",
    ]


def _newton(objective: Objective) -> list[str]:
    steps = [
        "for _ in range(200):  # Newton's method",
        "    gradient, hessian = derivatives(theta)",
        "    hessian += np.diag(1e-14 * hessian.diagonal() + 1e-100)  # so that it can be solved",
        "    step = np.linalg.solve(hessian, gradient)",
        "    while derivatives(theta - step)[0] @ step < -1e-9 * abs(gradient @ step):",
        "        step = step / 2  # it went past the lowest point",
        "    theta = theta - step",
        "    if abs(X @ step).max() <= 1e-13 * abs(X @ theta).max():",
        "        break",
    ]
    if objective.loss.pieces or objective.penalty is L1:
        unit = float(f"{np.std(objective.targets) or 1:.1g}")
        steps = [
            "# A kink has no curvature. So round it off, and make the rounded part ever narrower.",
            f"for width in {unit!r} * np.logspace(0, -9, 10):",
            indented(steps),
        ]
    derivatives = ['"""The gradient and the Hessian of the cost."""', *_derivatives(objective)]
    start = "theta = np.zeros(X.shape[1])"
    return ["", "def derivatives(theta):", indented(derivatives), "", start, *steps]


def _derivatives(objective: Objective) -> list[str]:
    loss, z, t = objective.loss, variable("z"), variable("t")
    lines = ["z = X @ theta"]
    if loss.pieces:
        pieces = ", ".join(
            f"({source_of(lambda a=a: a)}, {source_of(lambda c=c: c)})" for a, c in loss.pieces(t)
        )
        lines += [
            "slope = curvature = 0",
            "# The loss is a sum of max(0, u), where u = a * z + c. Rounded, that is (u + root) / 2.",
            f"for a, c in [{pieces}]:",
            "    u = a * z + c",
            "    root = np.hypot(u, width)",
            "    slope = slope + a * (1 + u / root) / 2",
            "    curvature = curvature + a**2 * width**2 / root**3 / 2",
        ]
    else:
        assert loss.curvature is not None
        lines += assignments({"slope": loss.slope(z, t), "curvature": loss.curvature(z, t)})
        if loss.has_straight_tails:
            lines.append("curvature = curvature + 1e-6  # straight parts alone could not size a step")
    lines.append("gradient, hessian = X.T @ slope / n, (X.T * curvature) @ X / n")
    if objective.penalty is L1:
        return [
            *lines,
            "narrow = width / (1 + abs(X).max(axis=0))  # in the units of each weight",
            "size = np.hypot(theta, narrow)  # |w|, rounded",
            "return gradient + alpha * theta / size, hessian + np.diag(alpha * narrow**2 / size**3)",
        ]
    if objective.penalty is L2:
        return [*lines, "return gradient + 2 * alpha * theta, hessian + np.diag(2 * alpha)"]
    return [*lines, "return gradient, hessian"]
