"""Seeded datasets and truth tables.

A seed must give the same points for good, because links name data by its seed. So these use
`RandomState`, whose stream NumPy has frozen, and round to three decimals.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
from numpy.random import RandomState

from core.arrays import Array
from core.dataset import Dataset

Kind = Literal["binary", "multiclass", "values"]
Maker = Callable[[RandomState, int, float, int], tuple[Array, Array]]
"""(random, n, noise, classes) -> (x, t)"""
TrueCurve = Callable[[Array], Array]
"""From inputs (n, d) to the mean target (n,) at each."""


@dataclass(frozen=True)
class Generator:
    """A family of datasets."""

    title: str
    kind: Kind
    make: Maker
    classes: int | None = None
    """How many classes a multiclass family always has. None if that can be chosen."""
    truth: TrueCurve | None = None
    """For values. With two inputs, it also runs on formulas."""


GENERATORS: dict[str, Generator] = {}


def generate(name: str, n: int = 40, noise: float = 0.3, seed: int = 1, classes: int = 3) -> Dataset:
    """Make a dataset. `noise` runs from 0 to 1; `classes` matters to the multiclass families."""
    return generate_from(RandomState(seed), name, n, noise, classes)


def generate_from(random: RandomState, name: str, n: int, noise: float, classes: int = 3) -> Dataset:
    """Make the next dataset from a stream of random numbers."""
    generator = GENERATORS[name]
    k = classes if generator.kind == "multiclass" else 2
    x, t = generator.make(random, n, noise, k)
    x = np.round(x, 3) + 0.0
    if generator.kind == "values":
        return Dataset.of_values(x, np.round(t, 3) + 0.0)
    return Dataset(x, t.astype(int), tuple(range(generator.classes or k)))


def _family(
    name: str,
    title: str,
    kind: Kind = "binary",
    classes: int | None = None,
    truth: TrueCurve | None = None,
) -> Callable[[Maker], Maker]:
    def register(make: Maker) -> Maker:
        GENERATORS[name] = Generator(title, kind, make, classes, truth)
        return make

    return register


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _scatter(random: RandomState, n: int, spread: float) -> Array:
    """A round Gaussian cloud without its far tail: no point lies beyond 2.45 spreads."""
    radius = np.sqrt(-2 * np.log(1 - 0.95 * random.rand(n)))
    return _polar(spread * radius, 2 * np.pi * random.rand(n))


def _two_clouds(random: RandomState, t: Array, apart: float, spread: float) -> Array:
    centres = np.array([0.3, 0.2]) + apart * np.outer(t - 0.5, [0.8, 0.6])
    x: Array = centres + _scatter(random, len(t), spread)
    return x


@_family("blobs", "Blobs")
def _blobs(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 2
    return _two_clouds(random, t, 3.2, 1.9 * noise), t


@_family("overlapping", "Overlapping")
def _overlapping(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 2
    return _two_clouds(random, t, 1.6, 0.6 + noise), t


@_family("unbalanced", "Unbalanced")
def _unbalanced(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = (np.arange(n) % 8 == 1).astype(int)
    return _two_clouds(random, t, 2.4, 0.3 + 1.4 * noise), t


@_family("outlier", "Outlier")
def _outlier(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 2
    x = _two_clouds(random, t, 1.9, 1.2 * noise) - 1.8
    x[-1], t[-1] = (5.0, 3.5), 1
    return x, t


@_family("moons", "Moons")
def _moons(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 2
    arc = _polar(1.8, np.pi * random.rand(n)) - [0.9, 0.45]
    return (1 - 2 * t)[:, None] * arc + _scatter(random, n, 0.6 * noise), t


@_family("circles", "Circles")
def _circles(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 2
    rings = _polar(2.3 - 1.5 * t, 2 * np.pi * random.rand(n))
    return rings + _scatter(random, n, 0.8 * noise), t


@_family("xor_clouds", "XOR clouds")
def _xor_clouds(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    corner = np.arange(n) % 4
    return _polar(2.0, np.pi * (corner + 0.5) / 2) + _scatter(random, n, 1.6 * noise), corner % 2


@_family("spirals", "Spirals")
def _spirals(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t, along = np.arange(n) % k, np.sqrt(np.linspace(0.02, 1, n))
    arms = _polar(2.7 * along, 2 * np.pi * (2.2 * along + t) / k)
    return arms + _scatter(random, n, 0.35 * noise), t


@_family("one_input", "One input")
def _one_input(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 2
    x = (2 * t - 1) * random.uniform(0.3, 2.2, n) + 1.2 * noise * random.normal(size=n)
    return x[:, None], t


@_family("clusters", "Clusters", "multiclass")
def _clusters(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % k
    spread = 2.2 * noise * min(1.0, 3.5 / k)
    return _polar(1.7 + 0.07 * k, 2 * np.pi * t / k + np.pi / 2) + _scatter(random, n, spread), t


@_family("row", "Three in a row", "multiclass", classes=3)
def _row(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    t = np.arange(n) % 3
    return np.outer(t - 1, [2.0, 0.8]) + _scatter(random, n, 1.3 * noise), t


@_family("stripes", "Three stripes", "multiclass", classes=3)
def _stripes(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    """A small class between two large ones. One-vs-rest loses most of it to its neighbours."""
    t = np.array([0, 1, 2, 0, 2])[np.arange(n) % 5]
    across = 1.2 * (t - 1) + noise * random.uniform(-1.1, 1.1, n)
    along = random.uniform(-2.2, 2.2, n)
    return np.outer(across, [0.96, 0.28]) + np.outer(along, [-0.28, 0.96]), t


_family("pinwheel", "Pinwheel", "multiclass")(_spirals)


def _along_a_line(random: RandomState, n: int) -> tuple[Array, Array]:
    """Inputs of one feature, and standard noise."""
    return random.uniform(-2.5, 2.5, n), random.normal(size=n)


@_family("line", "Line", "values", truth=lambda x: 0.5 + 0.8 * x[:, 0])
def _line(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x, error = _along_a_line(random, n)
    return x[:, None], 0.5 + 0.8 * x + 1.5 * noise * error


@_family("far_line", "Line far from 0", "values", truth=lambda x: 0.5 + 0.8 * (x[:, 0] - 4))
def _far_line(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    """All inputs lie to one side of 0, so the bias and the slope pull against each other."""
    x, t = _line(random, n, noise, k)
    return x + 4, t


@_family("curve", "Curve", "values", truth=lambda x: 1.6 * np.sin(1.5 * x[:, 0]) + 0.3 * x[:, 0])
def _curve(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x, error = _along_a_line(random, n)
    return x[:, None], 1.6 * np.sin(1.5 * x) + 0.3 * x + 1.2 * noise * error


@_family("sine", "sin πx", "values", truth=lambda x: np.sin(np.pi * x[:, 0]))
def _sine(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x, error = random.uniform(-1, 1, n), random.normal(size=n)
    return x[:, None], np.sin(np.pi * x) + noise * error


def _mean_with_outliers(x: Array) -> Array:
    """Above 1.5 lie all the strays, a tenth of the points, and a fifth of the other points."""
    stray_share = 0.1 / (0.1 + 0.9 / 5)
    return 0.5 + 0.8 * x[:, 0] - np.where(x[:, 0] >= 1.5, 5 * stray_share, 0)


@_family("outliers", "Outliers", "values", truth=_mean_with_outliers)
def _outliers(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x, error = _along_a_line(random, n)
    stray = np.arange(n) % 10 == 2
    x = np.where(stray, 2 + x / 5, x)
    return x[:, None], 0.5 + 0.8 * x + noise * error - 5 * stray


@_family("uneven", "Uneven noise", "values", truth=lambda x: 0.5 + 0.6 * x[:, 0])
def _uneven(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x, error = _along_a_line(random, n)
    return x[:, None], 0.5 + 0.6 * x + 0.9 * noise * (x + 2.6) * error


@_family("correlated", "Correlated features", "values", truth=lambda x: 0.5 + x @ [1.2, 0.4])
def _correlated(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x = _scatter(random, n, 1.1) @ np.array([[1.0, 0.9], [0.0, 0.44]])
    return x, 0.5 + x @ [1.2, 0.4] + 1.5 * noise * random.normal(size=n)


@_family("irrelevant", "An irrelevant feature", "values", truth=lambda x: 0.5 + 1.2 * x[:, 0])
def _irrelevant(random: RandomState, n: int, noise: float, k: int) -> tuple[Array, Array]:
    x = _scatter(random, n, 1.1)
    return x, 0.5 + 1.2 * x[:, 0] + 1.5 * noise * random.normal(size=n)


GATES = {
    "not": "10",
    "and": "0001",
    "or": "0111",
    "nand": "1110",
    "xor": "0110",
    "nor": "1000",
    "xnor": "1001",
    "false": "0000",
    "true": "1111",
    "x1": "0011",
    "x2": "0101",
    "not_x1": "1100",
    "not_x2": "1010",
    "x1_and_not_x2": "0010",
    "x2_and_not_x1": "0100",
    "x1_or_not_x2": "1011",
    "x2_or_not_x1": "1101",
}
"""NOT and all 16 gates of two inputs: the outputs for the inputs 00, 01, 10, 11."""


def truth_table(gate: str) -> Dataset:
    """A gate's inputs, in counting order, with its outputs as classes."""
    outputs = np.array([int(bit) for bit in GATES[gate]])
    inputs = list(product((0.0, 1.0), repeat=len(outputs) // 2))
    return Dataset(np.array(inputs), outputs, (0, 1))
