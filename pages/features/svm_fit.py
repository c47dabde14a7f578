"""The SVM tab's settings, and its fit in the form that the charts take."""

from dataclasses import replace

import numpy as np

from core.arrays import Array, LiveArray
from core.kernels import KERNELS, Kernel, usual_gamma
from core.losses import HINGE, sign_of
from playground.charts.live import LiveScores
from playground.experiments.experiment import experiment_of
from playground.experiments.svm import SolvedSvm
from playground.formulas.formula import HOVERED, IDS, cursor, lift
from playground.scene import Scene
from playground.scene.kinds import Choice, Number
from playground.scene.settings import DATA, DEGREE, STANDARDIZE, TEST
from playground.scene.viewing import PICK
from playground.stage.controls import live

KERNEL = Choice(
    "kernel",
    "Kernel",
    "linear",
    KERNELS,
    help="A kernel says how alike two points are. With Linear, the boundary is straight. Polynomial "
    "acts like features made of powers. With RBF, each point bears only on the spots near it.",
)
C = Number(
    "c",
    "C",
    1.0,
    1e-9,
    1e12,
    help="What each unit of slack costs. A small C gives a wide, soft margin with many points inside. "
    "A large C gives a hard margin, which keeps them out if it can.",
)
GAMMA = Number(
    "gamma",
    "γ",
    1.0,
    1e-35,
    1e35,
    automatic=True,
    help="A larger γ lets the boundary bend more sharply. For RBF, it shortens each point's reach.",
)
_TITLES = {"linear": "a linear", "poly": "a polynomial", "rbf": "an RBF"}


def solved(scene: Scene) -> SolvedSvm:
    """The scene's SVM. Nothing is fitted until its result is asked for."""
    experiment = experiment_of(scene.but(degree=1, standardize=False), loss="hinge", steps=0)
    name, title = scene[KERNEL], f"SVM with {_TITLES[scene[KERNEL]]} kernel"
    shown = SolvedSvm(experiment, scene[C], Kernel(), scene[STANDARDIZE], title=title)
    return replace(shown, kernel=Kernel(name, scene.get(GAMMA, suited_gamma(shown)), scene[DEGREE]))


def suited_gamma(shown: SolvedSvm) -> float:
    """The γ in use while none is set, to the two digits that its box shows."""
    return float(f"{np.clip(usual_gamma(shown.training.x), 1e-32, 1e32):.2g}")


class LiveSvm(LiveScores):
    """Python's last fit, on the live points. It also has the one spot whose score is taken apart.

    That spot is the example in focus, or else the pointer, or else the first example.
    """

    def __init__(self, scene: Scene, shown: SolvedSvm) -> None:
        super().__init__(scene.points, scene[TEST], live(scene, PICK), scene[DATA])
        self.shown, self.svm = shown, shown.fit
        self.rows = np.flatnonzero(~shown.experiment.is_test)
        """Where the training points stand among Python's points."""
        self.supports = self.points.positions[self.rows[self.svm.support]]
        """(m, 2): the support vectors in data space."""
        self.z = self.scores_at(self.x)[:, None]
        self.signed = sign_of(self.t) * self.z[:, 0]
        self.losses = HINGE.value(self.z, self.t[:, None])
        self.wrong = (self.z[:, 0] >= 0) != (self.t == 1)
        self.multipliers = self.by_id(self.svm.multipliers)

        pointer = cursor("data")
        self.is_anywhere = (HOVERED < 0) & np.isfinite(pointer[0])
        padded = np.concatenate([self.at, np.zeros((1, 2))])  # the browser may have no points left
        self.spot = np.where(self.is_anywhere, pointer, padded[self.focus])
        self.shares = self.svm.shares_at(self.inputs_at(self.spot[None]))[0]
        """(m,): each support vector's term of the spot's score."""
        self.spot_score = self.scores_at(self.spot[None])[0]

    def inputs_at(self, at: LiveArray) -> LiveArray:
        """What the kernel sees of positions (k, 2) in data space."""
        return self.shown.scaling.apply(at[:, : self.points.inputs])

    def scores_at(self, at: LiveArray) -> LiveArray:
        """(k,) scores for positions (k, 2) in data space."""
        return self.svm.scores_at(self.inputs_at(at))

    def by_id(self, values: Array) -> LiveArray:
        """Each live point's one of the training points' `values`; 0 if Python has not fitted it."""
        ids = self.points.ids[self.rows]
        place = np.minimum(np.searchsorted(lift(ids), IDS), len(ids) - 1)
        return np.where(lift(ids)[place] == IDS, lift(values)[place], 0)

    @property
    def probes(self) -> dict[str, Array]:
        """The numbers that browser tests hold against `core`."""
        names = ("x", "t", "z", "losses", "wrong", "is_test", "multipliers", "shares", "spot_score")
        return {name: getattr(self, name) for name in names} | {"theta": lift(self.shown.weights)}
