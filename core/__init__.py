"""Linear models on NumPy arrays: data, recipes, descent, exact optima and separability."""

from core.dataset import Dataset
from core.exact import NoOptimum, solve
from core.fit import Fit
from core.recipe import Recipe
from core.separation import Verdict, separability
from core.training import Run, train

__all__ = [
    "Dataset",
    "Fit",
    "NoOptimum",
    "Recipe",
    "Run",
    "Verdict",
    "separability",
    "solve",
    "train",
]
