"""The chain rule for one score: from the loss L to the output y, the score z and each weight.

A loss with no sigmoid judges the score itself, so its output is y = z. Like the losses, these
formulas can be applied to anything that acts like an array.
"""

import numpy as np
from scipy.special import expit as sigmoid

from core.arrays import LiveArray
from core.losses import Loss


def sigmoid_slope(z: LiveArray) -> LiveArray:
    """y(1 - y) for y = σ(z), written so that it keeps its digits when y rounds to 1."""
    return sigmoid(z) * sigmoid(-z)


def score_for(y: LiveArray) -> LiveArray:
    """The z for which σ(z) = y."""
    return np.log(y) - np.log1p(-y)


def output(loss: Loss, z: LiveArray) -> LiveArray:
    """y."""
    return loss.probability(z) if loss.probability else z


def dy_dz(loss: Loss, z: LiveArray) -> LiveArray:
    """How fast the output changes with the score."""
    return sigmoid_slope(z) if loss.probability else np.ones_like(z)


def dl_dy(loss: Loss, z: LiveArray, t: LiveArray) -> LiveArray:
    """How fast the loss changes with the output. It is not finite where dy/dz rounds to 0."""
    return loss.slope(z, t) / dy_dz(loss, z)


def dl_dw(loss: Loss, z: LiveArray, t: LiveArray, design: LiveArray) -> LiveArray:
    """(n, weights): each example's gradient, dL/dz times (1, x). Their mean is the cost's."""
    return loss.slope(z, t)[:, None] * design
