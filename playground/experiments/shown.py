"""The fits that a view shows, each with the way in which its weights came about.

A view lists them in `View.fits`, and Export → Code writes code for each. Listing one computes nothing.
"""

from dataclasses import KW_ONLY, dataclass

from core.arrays import Array, LiveArray
from core.perceptron import Trace, mistakes_by
from playground.experiments.experiment import Experiment


@dataclass(frozen=True, eq=False)
class Shown:
    """A model on the training points of an experiment."""

    experiment: Experiment
    _: KW_ONLY
    title: str = ""
    """What tells it from the view's other fits. By default, the name of the model."""
    threshold: float | None = None
    """The score from which class 1 is predicted, on a tab that lets a person move it."""
    validated: bool = False
    """Whether its tab shows its cross-validation error."""

    @property
    def exists(self) -> bool:
        """Whether there is something to fit, and there are weights to show."""
        return not self.experiment.problem

    @property
    def weights(self) -> Array:
        """The weights on screen, in the data's own units. They may be a formula."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Trained(Shown):
    """The experiment's run, up to the playhead; -1 stands for its end."""

    playhead: int = -1

    @property
    def steps(self) -> int:
        """The last step that the run has kept, and that is not after the playhead."""
        kept = self.experiment.run.steps
        return int(kept[(kept <= self.playhead) | (self.playhead < 0)][-1])

    @property
    def weights(self) -> Array:
        run = self.experiment.run
        theta: Array = run.thetas[run.steps == self.steps][0]
        return theta


@dataclass(frozen=True, eq=False)
class Stepped(Shown):
    """A perceptron's `trace` after so many steps. The experiment has its points in the same order."""

    steps: int
    trace: Trace

    @property
    def weights(self) -> Array:
        return self.trace.thetas[mistakes_by(self.trace.updates, self.steps)]


@dataclass(frozen=True, eq=False)
class Solved(Shown):
    """The experiment's exact optimum."""

    @property
    def exists(self) -> bool:
        return self.experiment.best is not None

    @property
    def weights(self) -> Array:
        assert self.experiment.best is not None
        return self.experiment.best.theta


@dataclass(frozen=True, eq=False)
class Given(Shown):
    """Weights that neither descent nor an exact method gave. `theta` may be a formula."""

    theta: LiveArray
    origin: str = "were set by hand"
    """The end of a sentence that begins "The weights on screen"."""

    @property
    def weights(self) -> Array:
        return self.theta
