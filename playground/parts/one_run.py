"""What every tab that shows one training run has."""

from dataclasses import replace

import numpy as np

from core.expressions.typed_loss import letters_in
from playground.charts.ghosts import Drawing, in_data_space
from playground.charts.progress import Entrant
from playground.parts.pins import with_pins
from playground.parts.progress import with_progress
from playground.stage.layout import View
from playground.stage.text import Toned, say
from playground.tabs.fits import SceneFit

_TARGET_IS_NO_SIGN = "Here $t$ is 0 or 1, so this loss ignores class 0. For ±1, type $s$. "


def with_fit(view: View, fit: SceneFit) -> View:
    """The view with exports, probes and the panel of progress for its `fit`."""
    view = replace(view, experiment=fit.experiment, fits=view.fits or [fit.shown()])
    return with_progress(replace(view, probes={**fit.probes, **view.probes}), fit.scene, Entrant(fit))


def with_run(view: View, fit: SceneFit, **drawings: Drawing) -> View:
    """The view with all that `with_fit` adds, and with training in the browser and pins.

    Pins are drawn in the panel "data", and in any other that `drawings` names.
    """
    view = replace(with_fit(view, fit), retrained=[fit.retraining])
    if _takes_the_target_for_a_sign(fit):
        view = replace(view, status=[Toned("bad", say(_TARGET_IS_NO_SIGN)), view.status])
    return with_pins(view, fit, {"data": in_data_space(fit), **drawings})


def _takes_the_target_for_a_sign(fit: SceneFit) -> bool:
    """Whether a typed loss is like max(0, 1 - tz), from a course whose targets are ±1."""
    if not (fit.loss.typed and fit.points.classes and "t" in letters_in(fit.loss)):
        return False
    return not fit.loss.slope(np.linspace(-5, 5, 21), np.zeros(21)).any()
