"""The probability that a logistic model gives to the labels that were seen.

Scores `z` have the examples along their last axis. Like the losses, these formulas have no branches.
"""

import numpy as np
from scipy.special import expit as sigmoid

from core.arrays import Array, LiveArray
from core.losses import sign_of

SMALLEST = 1e-300
"""Below this a product loses its digits, and soon rounds to zero."""


def chances(z: LiveArray, t: LiveArray) -> LiveArray:
    """Each example's probability of its own label: y if t = 1, and 1 - y if t = 0."""
    return sigmoid(sign_of(t) * z)


def likelihood(z: LiveArray, t: LiveArray) -> LiveArray:
    """The probability of all the labels together: the product of the chances."""
    product: Array = np.prod(chances(z, t), axis=-1)
    return product


def log_likelihood(z: LiveArray, t: LiveArray) -> LiveArray:
    """The logarithm of that product; where it is too small to hold, the sum of the logarithms."""
    product, margins = likelihood(z, t), sign_of(t) * z
    # σ(m) = e^m·σ(-m), so the logarithm is never taken of less than ½.
    logs = np.minimum(margins, 0.0) + np.log(sigmoid(np.abs(margins)))
    return np.where(product > SMALLEST, np.log(np.maximum(product, SMALLEST)), np.sum(logs, axis=-1))
