"""The goals that a task can have. Lessons, a person's own steps and the marking all judge by these."""

from playground.sequences.goals.converging import Converges
from playground.sequences.goals.goal import Goal, LessonCheck, fit_of
from playground.sequences.goals.separating import FewFeatures, Inseparable
from playground.sequences.goals.weights import LowCost, LowCostByHand, LowTestError, RightByHand

__all__ = [
    "GOALS",
    "Converges",
    "FewFeatures",
    "Goal",
    "Inseparable",
    "LessonCheck",
    "LowCost",
    "LowCostByHand",
    "LowTestError",
    "RightByHand",
    "fit_of",
]

GOALS: dict[str, type[Goal]] = {
    kind.name: kind
    for kind in (RightByHand, LowCost, LowCostByHand, LowTestError, Converges, Inseparable, FewFeatures)
}
