"""A loss that a person typed, and what trying it out shows of it.

z is the score and t the target. s is 2t - 1, and y is sigmoid(z).
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.special import expit as sigmoid

from core.arrays import Array, is_known
from core.expressions.calculus import CORNERED, Values, slope_of
from core.expressions.latex import to_tex
from core.expressions.parser import Expression, ExpressionError, call, parse
from core.expressions.rewriting import stable, substituted
from core.loss_traits import Loss, LossFunction
from core.losses import LOSSES, sign_of

CUSTOM = "custom"
"""The name of any typed loss. It is not among `LOSSES`."""
EXAMPLE = "max(0, 1 - s*z)^2"
VARIABLES = ("z", "t", "s", "y")

_TARGETS = np.array([[0.0], [1.0]])
_SCORES = np.linspace(-30, 30, 1201)
"""A loss is tried at each of these scores, for both targets."""
_SCORES_AT_ONCE = 20_000
"""Each part of a formula keeps a number for every score, so this bounds the memory."""


@lru_cache(maxsize=256)
@np.errstate(all="ignore")
def typed_loss(text: str) -> Loss:
    """The loss that `text` stands for. Text outside the language raises `ExpressionError`.

    Nothing is declared of it, so its traits come from trying it at many scores. They are not proofs,
    and no exact method relies on them.
    """
    typed = parse(text, VARIABLES)
    tree = stable(substituted(typed, "y", call("sigmoid", Expression("z"))), "z")
    if not tree.uses("z"):
        reason = "a loss must depend on the score z, or on y. Otherwise no weight can change it."
        raise ExpressionError(reason, text, 0, len(text))
    value = _of_scores_and_targets(lambda given: Values(given).of(tree))
    slope = _of_scores_and_targets(lambda given: slope_of(tree, given, "z"))

    values, slopes = value(_SCORES, _TARGETS), slope(_SCORES, _TARGETS)
    is_convex = np.all(np.diff(slopes) >= -1e-9 * (np.abs(slopes[:, 1:]) + 1e-4))
    on_residuals = np.allclose(value(_SCORES + 7.3, _TARGETS + 7.3), values, equal_nan=True)
    keeps_falling = bool(np.all(sign_of(_TARGETS) * slopes < 0))
    # Where a share σ(z) of the examples is in class 1, is z the best score for them?
    is_calibrated = np.allclose(sigmoid(_SCORES) * slopes[1], -sigmoid(-_SCORES) * slopes[0])
    parts_at = [at for at in (0.0, 0.5) if np.isclose(*value(np.array([at]), _TARGETS)[:, 0])]
    return Loss(
        CUSTOM,
        "Typed",
        "Your own loss",
        to_tex(typed),
        value,
        slope,
        stiffness=_stiffness(slope),
        task="either" if on_residuals else "binary",
        convex=bool(is_convex and np.isfinite(values).all()),
        probability=sigmoid if keeps_falling and (is_calibrated or tree.uses("sigmoid")) else None,
        threshold=parts_at[0] if parts_at else 0.0,
        keeps_falling=keeps_falling,
        has_kinks=tree.uses(*CORNERED, "sqrt", "^") and _jumps(slope),
        is_bottomless=_is_bottomless(value),
        typed=text,
        work=max(1.0, len(list(tree.parts())) / 4),
        full_work=_full_work(tree),
    )


def letters_in(loss: Loss) -> set[str]:
    """Which of z, t, s and y a typed loss is written in."""
    return set(VARIABLES) & parse(loss.typed, VARIABLES).names


def loss_named(name: str, expr: str = EXAMPLE) -> Loss:
    """One of `LOSSES`, or for the name "custom" the loss that `expr` stands for."""
    return typed_loss(expr) if name == CUSTOM else LOSSES[name]


def _of_scores_and_targets(work_out: Callable[[dict[str, Array]], Array]) -> LossFunction:
    """`work_out` as a function of z and t, whose result has the shape that they have together."""

    def function(z: Array, t: Array) -> Array:
        if is_known(z) and is_known(t) and np.size(z) > _SCORES_AT_ONCE:
            z, t = np.broadcast_arrays(z, t)
            parts = (np.array_split(each.ravel(), 1 + z.size // _SCORES_AT_ONCE) for each in (z, t))
            return np.concatenate(list(map(function, *parts))).reshape(z.shape)
        with np.errstate(all="ignore"):  # what overflows or is undefined shows in the result
            result = work_out({"z": z, "t": t, "s": sign_of(t)})
            fits = is_known(z) and is_known(t) and np.shape(result) == np.broadcast(z, t).shape
            return result if fits else result + np.zeros_like(z + t)

    return function


def _full_work(tree: Expression) -> float:
    """See `Loss.full_work`. With a corner, the slope is worked out on both of its sides."""
    distinct = {id(part): part for part in tree.parts() if part.arguments}
    work = sum(4.0 if _is_dear(part) else 0.3 for part in distinct.values())
    return max(1.0, work * (2 if tree.uses(*CORNERED) else 1))


def _is_dear(part: Expression) -> bool:
    if part.name == "^":
        return part.arguments[1] != Expression("number", (), 2.0)
    return part.name in ("exp", "log", "tanh", "sigmoid", "sin", "cos", "logaddexp")


def _stiffness(slope: LossFunction) -> float:
    """The fastest change of the slope near 0. A corner has the flattest slope that fits it."""
    z = np.linspace(-2, 2, 9)
    sides = np.sort([slope(z - 1e-10, _TARGETS), slope(z + 1e-10, _TARGETS)], axis=0)
    bends = np.abs(np.diff(np.clip(0, *sides)) / np.diff(z))
    largest = float(f"{np.max(bends[np.isfinite(bends)], initial=0.0):.7g}")
    return float(np.clip(largest, 1e-9, 1e9)) if largest > 1e-12 else 1.0


def _is_bottomless(value: LossFunction) -> bool:
    """Whether the loss is still falling as fast at the largest scores as at large ones."""
    far = np.array([1e3, 1e6, 1e9, 1e12])
    tails = np.concatenate([value(far, _TARGETS), value(-far, _TARGETS)])
    falls = -np.diff(tails)
    return bool(np.isneginf(tails).any() or np.any(falls[:, -1] > np.maximum(0.5 * falls[:, 0], 1e-9)))


def _jumps(slope: LossFunction) -> bool:
    """Whether the slope's largest change stays as large when the scores are ten times closer."""
    coarse, fine = (
        np.max(np.nan_to_num(np.abs(np.diff(slope(np.linspace(-5.03, 5.04, samples), _TARGETS)))))
        for samples in (400, 4000)
    )
    return bool(fine > max(0.4 * coarse, 1e-12))
