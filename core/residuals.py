"""How well values are fitted. `z` and `t` are (n,); like the losses, these have no branches."""

import numpy as np

from core.arrays import Array


def rms_error(z: Array, t: Array) -> Array:
    """The root of the mean squared residual, in the targets' unit."""
    error: Array = np.sqrt(np.mean((z - t) ** 2))
    return error


def r_squared(z: Array, t: Array) -> Array:
    """The share of the targets' variance that the fit explains; NaN if they do not vary."""
    shifted = t - t[:1]  # equal targets become exactly 0, where their mean would leave rounding
    variance = np.mean((shifted - np.mean(shifted)) ** 2)
    share: Array = 1 - np.mean((z - t) ** 2) / np.where(variance > 0, variance, np.nan)
    return share
