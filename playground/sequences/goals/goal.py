"""What every goal has, and a lesson's own check."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from playground.experiments.account import for_this_request
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.scene.kinds import Field
from playground.scene.pins import PINS
from playground.scene.points import Points
from playground.scene.settings import START, STEPS, TEST
from playground.scene.viewing import BIG, MODE, SHOW, VIEWING
from playground.stage.text import Words, either
from playground.tabs.fits import SceneFit
from playground.tabs.page import tab_of

_ASTRAY = (0, 1, -1)
"""Weights whose boundary can be seen and dragged. Zero weights have none."""


def fit_of(scene: Scene) -> SceneFit | None:
    """The one fit that a resolved scene shows, if it shows one. A request builds it once."""
    return for_this_request(("fit", scene), lambda: _fit_of(scene))


def _fit_of(scene: Scene) -> SceneFit | None:
    tab = tab_of(scene)
    if not tab.fit or tab.refusal(scene):
        return None
    fit = tab.fit(scene)
    return fit if fit.fitted and not fit.experiment.problem else None


@dataclass(frozen=True)
class Goal:
    """Something to reach, with the `bound` that its author chose. Scenes here are resolved ones."""

    bound: float
    name: ClassVar[str]
    """The goal's name in files and links."""
    title: ClassVar[str]
    bound_label: ClassVar[str]
    limits: ClassVar[tuple[float, float]]
    whole: ClassVar[bool] = True
    by_hand: ClassVar[bool] = False
    """Whether the weights must be set by hand."""
    adds_points: ClassVar[bool] = False
    fixed: ClassVar[tuple[Field[Any], ...]] = ()
    """The settings that must stay as the task opens, besides the data."""
    ignored: ClassVar[tuple[Field[Any], ...]] = (*VIEWING, PINS)
    """The settings that have no bearing on it, so that an answer leaves them out."""
    judged_in_python: ClassVar[tuple[Field[Any], ...]] = ()
    """The settings that its formula does not follow, so that a live page must hold them fixed."""
    is_of_trained_weights: ClassVar[bool] = False
    """Whether it judges the weights at the playhead, which training may have found."""

    @property
    def can_be_personal(self) -> bool:
        """Whether own points stop copying. A rate, a degree or a stray point suits many students."""
        return self.by_hand

    def prepared(self, scene: Scene) -> Scene:
        """An author's scene as the task opens. Weights that are to be set by hand start untrained."""
        if not self.by_hand or STEPS not in tab_of(scene).uses:
            return scene
        scene = scene.but(steps=0, step=0)
        fit = fit_of(scene.resolved)
        if scene[START] or not fit or fit.model.outputs > 1 or fit.points.has_units:
            return scene
        return scene.but(start=[*_ASTRAY, *[0] * fit.model.size][: fit.model.size])

    def lacks(self, scene: Scene) -> str:
        """What a scene would need for this goal to be judged in it, if anything."""
        return self.refusal(fit) if (fit := fit_of(scene)) else "a tab that shows one fit"

    def progress(self, opening: Scene, scene: Scene) -> Words:
        """How far a scene has got, if that can be said."""
        if not (fit := fit_of(scene)) or self.refusal(fit):
            return ""
        is_hollow = np.where(self.has_learned(opening, fit), False, self.holds(fit))
        return [self.reading(fit), either(is_hollow, "", " But this fit has learned nothing.")]

    def met(self, opening: Scene, scene: Scene) -> Live:
        """Whether the `scene` solves the task that opens as `opening`. It follows dragged weights."""
        is_kept = all(scene[each] == opening[each] for each in (TEST, *self.fixed))
        fit = fit_of(scene) if is_kept and self.allows(opening.points, scene.points) else None
        if fit is None or self.refusal(fit) or (self.by_hand and not fit.is_by_hand):
            return False
        counts = np.where(np.all(np.isfinite(fit.theta)), self.has_learned(opening, fit), False)
        return np.where(counts, self.holds(fit), False)

    def has_learned(self, opening: Scene, fit: SceneFit) -> Live:
        """False for a fit that takes no notice of its inputs, if the goal is about the fit."""
        return True

    def allows(self, given: Points, now: Points) -> bool:
        """Whether a solution may have these points."""
        return now == given

    def refusal(self, fit: SceneFit) -> str:
        """What a fit lacks for this goal, if anything."""
        return ""

    def holds(self, fit: SceneFit) -> Live:
        """Whether the fit reaches the bound."""
        raise NotImplementedError

    def request(self, fit: SceneFit) -> str:
        """The task, as a sentence."""
        raise NotImplementedError

    def reading(self, fit: SceneFit) -> Words:
        """How far the fit has got."""
        raise NotImplementedError

    def can_be_met(self, opening: Scene, model: Scene) -> bool | None:
        """For other data than the author's `model` scene has. None if only trying can tell."""
        return None

    @classmethod
    def usual_bound(cls, fit: SceneFit) -> float:
        """What the editor offers first."""
        return cls.limits[0]


@dataclass(frozen=True)
class LessonCheck(Goal):
    """A lesson's own goal: a function that `passes` scenes with the tab and the points of `scene`."""

    bound: float = field(default=0, init=False)
    passes: Callable[[Scene], Live]
    scene: Scene
    title, bound_label, limits = "The lesson's own task", "", (0, 0)
    ignored = (MODE, BIG, SHOW)

    def lacks(self, scene: Scene) -> str:
        tab = tab_of(scene)
        is_alike = tab is tab_of(self.scene) and scene.points == self.scene.points
        suits = is_alike and not tab.refusal(scene)
        return "" if suits else "the tab and the points of its lesson"

    def met(self, opening: Scene, scene: Scene) -> Live:
        return not self.lacks(scene) and self.passes(scene)

    def progress(self, opening: Scene, scene: Scene) -> Words:
        return ""
