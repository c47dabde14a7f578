"""Regression: least squares, ridge, lasso and SVR, trained step by step and solved exactly."""

from pages.regression import degree, descent, samples, strength
from playground.scene.loss import example_for, loss_of
from playground.scene.settings import (
    ALPHA,
    DATA,
    DEGREE,
    EPSILON,
    EXPR,
    LOSS,
    PENALTY,
    SIZE,
    STANDARDIZE,
    TYPED,
)
from playground.scene.units import needs_standardising, usual_alpha, usual_epsilon
from playground.scene.viewing import PAIR, PITCH, YAW
from playground.tabs.page import Page

PAGE = Page(
    "regression",
    "Regression",
    [descent.TAB, strength.TAB, degree.TAB, samples.TAB],
    groups=[(descent.TAB, strength.TAB, degree.TAB)],
    kind="values",
    defaults={
        DATA: "line",
        SIZE: 30,
        LOSS: "squared",
        ALPHA: lambda scene: usual_alpha(scene, 0.1 if loss_of(scene).tube is None else 0.01),
        EXPR: example_for,
        EPSILON: usual_epsilon,
        STANDARDIZE: lambda scene: scene[DEGREE] > 1 or scene.has(TYPED) or needs_standardising(scene),
        PENALTY: lambda scene: loss_of(scene).usual_penalty,
        PAIR: (1, 2),
        YAW: 12,
        PITCH: 26,
    },
)
