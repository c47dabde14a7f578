"""A drawing as strokes, and as a picture like those of the data. All of this also runs on formulas.

Strokes are one flat list x, y, x, y, ... of whole numbers from 0 to `PAD`, with y upwards. The pair
`LIFT` stands between two strokes.
"""

import numpy as np

from core.arrays import Array, LiveArray
from core.handwriting.pictures import PIXELS, SIDE

PAD = 100
LIFT = np.array([-1.0, -1.0])
MOST_NUMBERS = 1200
"""A drawing this long still fits in a link."""
SPACING = 3
"""A stroke gets a new corner once the pen is this far from its last."""

INK_SHARE = 0.3
"""The data's digits all cover about this share of their picture, so a 1 is thicker than an 8."""
THICKEST = 1.3
"""In pixels, the most that ink spreads from a stroke."""
ROOM = np.array([3.4, 6.8])
"""In pixels, the width and the height that the middle lines of the strokes are scaled to."""
MOST_STRETCH = 1.6
"""One side is stretched at most this much more than the other, so that a 1 stays straight."""

_FINE = 2
"""A pixel is the mean of so many samples each way."""
_STEPS = (np.arange(_FINE * SIDE) + 0.5) / _FINE - SIDE / 2
_SAMPLES = np.stack(np.meshgrid(_STEPS, -_STEPS), axis=-1).reshape(-1, 2)
_FAR = 1e6


def extended(strokes: LiveArray, before: LiveArray, now: LiveArray) -> LiveArray:
    """The strokes after the pen moved from `before` to `now`. From elsewhere, it begins a new one."""
    before, now = (np.rint(np.clip(at, 0, PAD)) for at in (before, now))
    last = np.concatenate([LIFT, strokes])[-2:]
    has_ink = last[0] >= 0
    is_new = ~has_ink | (_length(before - last) > SPACING + 2)  # 2 allows for the rounding
    wanted = np.stack([is_new & has_ink, is_new, is_new | (_length(now - last) >= SPACING)])
    added = np.stack([LIFT, before, now])[wanted]
    return np.concatenate([strokes, added.ravel()])[:MOST_NUMBERS]


def corners_of(strokes: LiveArray) -> LiveArray:
    """(k, 2): the positions that the pen passed, with NaN where it was lifted, and at the end."""
    at = np.concatenate([strokes, LIFT, LIFT]).reshape(-1, 2)
    return np.where(at[:, :1] < 0, np.nan, at)


def picture_of(strokes: LiveArray) -> LiveArray:
    """(64,): the drawing scaled and centred as the data's digits were, and with as much ink."""
    at = _fitted(corners_of(strokes))
    start = np.where(np.isnan(at[:-1]), _FAR, at[:-1])
    along = np.where(np.isnan(at[1:] - at[:-1]), 0.0, at[1:] - at[:-1])
    across, up = (_SAMPLES[:, j, None] - start[:, j] for j in (0, 1))
    reach = (across * along[:, 0] + up * along[:, 1]) / (np.sum(along * along, axis=1) + 1e-12)
    share = np.clip(reach, 0, 1)
    across, up = across - share * along[:, 0], up - share * along[:, 1]
    distance = np.sqrt(np.min(across * across + up * up, axis=1))
    radius = np.minimum(distance[np.argsort(distance)[round(INK_SHARE * len(_SAMPLES))]], THICKEST)
    ink = np.clip(0.5 + _FINE * (radius - distance), 0, 1)
    pixels = np.mean(np.mean(ink.reshape(SIDE, _FINE, SIDE, _FINE), axis=3), axis=1)
    picture: Array = np.rint(16 * pixels).reshape(PIXELS) / 16
    return picture


def _fitted(at: LiveArray) -> LiveArray:
    """Positions in pixels from the picture's middle, such that the ink fills its height."""
    low = np.min(np.where(np.isnan(at), PAD, at), axis=0)
    high = np.max(np.where(np.isnan(at), 0, at), axis=0)
    scales = ROOM / np.maximum(high - low, 1)
    fitted: Array = (at - (low + high) / 2) * np.minimum(scales, MOST_STRETCH * scales[::-1])
    return fitted


def _length(vector: LiveArray) -> LiveArray:
    length: Array = np.hypot(vector[0], vector[1])
    return length
