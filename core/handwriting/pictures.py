"""The 1,797 digits of Alpaydin and Kaynak. CREDIT.md, beside this file, has their source and licence.

A picture is a row of 64 pixels, row by row from the top left. A pixel is 0 for paper and 1 for ink.
"""

from functools import cache
from pathlib import Path

import numpy as np

from core.arrays import LiveArray
from core.dataset import Dataset

SIDE = 8
PIXELS = SIDE * SIDE
CLASSES = 10
TRAINING, TESTING = 1617, 180
"""So many of the first digits are for training, and the rest for testing."""


@cache
def handwritten_digits() -> tuple[Dataset, Dataset]:
    """The training digits and the test digits."""
    table = np.loadtxt(Path(__file__).with_name("digits.csv.gz"), delimiter=",", dtype=int)
    data = Dataset(table[:, :PIXELS] / 16, table[:, PIXELS].copy(), tuple(range(CLASSES)))
    return data.rows(slice(TRAINING)), data.rows(slice(TRAINING, None))


def shifted(pictures: LiveArray, right: LiveArray | int) -> LiveArray:
    """Pictures (n, 64) moved so many whole pixels to the `right`. It also runs on formulas."""
    columns = np.arange(SIDE)
    goes_to = np.where(columns[:, None] + right == columns, 1.0, 0.0)
    return (pictures.reshape(-1, SIDE) @ goes_to).reshape(-1, PIXELS)
