"""What the tab has on both pages: the controls for the samples, the play bar and the status."""

from collections.abc import Sequence

import numpy as np

from core.arrays import LiveArray
from playground.parts import toolbars
from playground.parts.samples.errors import learning_panel
from playground.parts.samples.live import COUNT, LiveSamples
from playground.parts.samples.spaces import cloud_panel, samples_panel
from playground.scene import Scene
from playground.scene.settings import DEGREE, NOISE, SEED, SIZE, STEP
from playground.scene.viewing import PAIR
from playground.stage import controls as c
from playground.stage.layout import Block, Blocks, Curve, Readout, View, column, row
from playground.stage.text import CLICK, Tagged, Toned, Words, number, say
from playground.tabs import guards

USED = (COUNT, DEGREE, PAIR, STEP)
"""The settings that the tab uses on both pages."""
FEWEST_TO_RESAMPLE = 5


def too_few(scene: Scene, datasets: Sequence[str]) -> View | None:
    """Refuse points that cannot be resampled."""
    if scene.is_generated:
        return None
    training = scene.points.data.rows(~scene.points.own_test)
    few = (
        f"This tab picks its samples from your training points. It needs {FEWEST_TO_RESAMPLE} or more."
    )
    problem = few if len(training) < FEWEST_TO_RESAMPLE else training.shortfall()
    return guards.canvas(scene, row(toolbars.thumbnails(scene, datasets)), problem) if problem else None


def screen(many: LiveSamples, datasets: Sequence[str], model: Blocks, chart: Block | None) -> View:
    """The whole tab, with a page's controls for its `model`, and a `chart` of its own."""
    scene = many.scene
    folded = [
        c.slider(scene, NOISE) if many.is_generated else None,
        c.slider(scene, SEED, (0, 50)),
        c.slider(scene, COUNT, log=True),
    ]
    size = c.slider(scene, SIZE, (2, 200), log=True, label="Points in a sample")
    controls = row(
        toolbars.thumbnails(scene, datasets),
        c.fold(scene, "generator", "Data", folded, "How many samples there are, and how noisy."),
        size if many.is_generated else None,
        *model,
    )
    hint: Words = "Press Play to add the samples one by one."
    return View(
        controls=[controls],
        panels=[samples_panel(many), cloud_panel(many), column(chart, learning_panel(many), grow=1.25)],
        footer=[_play_bar(many)],
        status=[_errors(many), _source(many)],
        hint=hint if many.is_generated else [hint, say(" {} in data space to add a point.", CLICK)],
        first=["samples", chart.name if chart else "learning"],
        probes={"thetas": many.weights, "mean": many.mean_of(many.weights), "shown": many.shown},
    )


def _error(many: LiveSamples, value: LiveArray | float) -> Words:
    return number(value, style="percent") if many.points.classes else number(value)


def _play_bar(many: LiveSamples) -> Block:
    fits = many.fits
    what = "The share of wrong answers" if many.points.classes else "The mean squared error"
    readouts = [
        Readout(
            "its train error",
            _error(many, many.of_newest(fits.training)),
            f"{what} of the newest fit, on its own sample.",
        ),
        Readout(
            "its test error",
            _error(many, many.of_newest(fits.test)),
            f"{what} of the newest fit, on points that it has not seen.",
        ),
    ]
    if fits.updates is not None:
        updates = number(many.of_newest(fits.updates), style="whole")
        readouts.append(Readout("updates", updates, "How many updates the newest sample took."))
    curves = [Curve(np.r_[np.nan, fits.test], "muted")]
    return c.playbar(many.scene, STEP, many.steps, curves, readouts, title="test error")


def _errors(many: LiveSamples) -> Words:
    """The means over all the samples."""

    def said(name: str, value: float) -> Words:
        return Tagged(f"mean-{name}", Toned("strong", _error(many, value)))

    fits, parts = many.fits, many.fits.parts
    words: list[Words] = [f"Over all {many.study.count} samples, the test error is "]
    words.append(said("test", fits.mean_test))
    if parts is None:
        return [words, " and the training error is ", said("train", fits.training.mean()), "."]
    words += [" = bias² " if parts.noise is not None else " = bias² and noise "]
    words += [said("bias", parts.bias_squared), " + variance ", said("variance", parts.variance)]
    return [words, "" if parts.noise is None else [" + noise ", said("noise", parts.noise)], "."]


def _source(many: LiveSamples) -> str:
    """Where the samples come from, and what limits them."""
    study, sentences = many.study, []
    doubt = many.fits.test.std() / np.sqrt(study.count) if many.is_generated else 0.0
    if many.fits.parts and doubt > 0.02 * many.fits.mean_test:
        sentences.append(f"Other samples would change it by about {float(f'{doubt:.1g}'):g}.")
    if not many.is_generated:
        tests = "your test points" if many.points.own_test.any() else "those that it left out"
        sentences.append(
            f"Your points are resampled: each sample picks {study.n:,} "
            f"training points, with repeats. Its fit is tested on {tests}."
        )
    if study.count < many.scene[COUNT]:
        sentences.append("More samples of this size would take too long.")
    size = study.size
    if study.loss == "squared" and not study.alpha and study.n < size:
        sentences.append(f"{study.n} points cannot settle {size} weights, so the smallest are used.")
    return "".join(f" {sentence}" for sentence in sentences)
