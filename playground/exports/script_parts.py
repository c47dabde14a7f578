"""What every exported script is made of: a heading, functions, the data and the weights on screen."""

import textwrap
from collections.abc import Sequence

import numpy as np

from core.arrays import Array
from core.models import ACTIVATIONS, Model
from playground.experiments.experiment import Experiment
from playground.experiments.shown import Shown
from playground.exports.source import source_of
from playground.formulas.evaluator import Evaluator


def on_screen(fit: Shown) -> Array:
    """The fit's weights as numbers."""
    return Evaluator({}).value(fit.weights)


def title_of(fit: Shown) -> str:
    """What the fit is called."""
    name = fit.experiment.loss.model
    return fit.title or (f"{name} with a hidden layer" if fit.experiment.model.hidden else name)


def heading(about: str, imports: Sequence[str] = ()) -> str:
    """The first lines. `about` must not come from a user."""
    lines = [f'"""{about}. Exported from Linear Playground."""', "", "import numpy as np", *imports]
    return "\n".join(lines)


def joined(top: str, *parts: str) -> str:
    """A whole script. It defines the sigmoid if one of its `parts` calls that."""
    sigmoid = function("sigmoid(z)", ["return np.exp(-np.logaddexp(0, -z))"])
    is_called = any("sigmoid(" in part for part in parts)
    return "\n\n\n".join([top, sigmoid, *parts] if is_called else [top, *parts])


def indented(lines: Sequence[str]) -> str:
    """The lines as the body of a block."""
    return textwrap.indent("\n".join(lines), "    ")


def function(signature: str, body: Sequence[str]) -> str:
    """A function with these lines."""
    return f"def {signature}:\n{indented(body)}"


def comment(text: str) -> list[str]:
    """Comment lines. The text must not come from a user."""
    return textwrap.wrap(text, 88, initial_indent="# ", subsequent_indent="# ")


def array(values: Array) -> str:
    """An expression that gives these numbers exactly."""
    if values.dtype.kind == "f" and not values.any():
        return f"np.zeros({values.shape})"
    listed = f"np.array({np.asarray(values).tolist()})"
    if values.ndim > 1:  # a row stays on one line
        listed = listed.replace(" ", "\xa0").replace("],\xa0", "], ")
    wrapped = textwrap.fill(
        listed, 88, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return wrapped.replace("\xa0", " ")


def data_lines(experiment: Experiment) -> str:
    """The examples, and their names as string literals."""
    points = experiment.points
    training, test = points.data.rows(~experiment.is_test), points.data.rows(experiment.is_test)
    names = {"features": list(points.axes), "target": points.target}
    names |= {"classes": list(points.classes)} if points.classes else {}
    lines = [f"names = {names!r}", f"# The {len(training)} training examples."]
    lines += [f"x = {array(training.x)}", f"target = {array(training.t)}"]
    if len(test):
        lines += ["# The test examples, which the fit does not see."]
        lines += [f"x_test = {array(test.x)}", f"target_test = {array(test.t)}"]
    return "\n".join(lines)


def print_weights(experiment: Experiment) -> str:
    """The line that prints `theta`."""
    of_what = ", for the features of u" if experiment.feature_map.variable else ""
    return f'print("bias and weights{of_what}:", theta)'


def layers(model: Model) -> str:
    """The line that views `theta` as the matrix W, or as V and W if there is a hidden layer."""
    if not model.hidden:
        return f"W = theta.reshape{model.shapes[0]}"
    first, last = model.shapes
    cut = first[0] * first[1]
    return f"V, W = theta[:{cut}].reshape{first}, theta[{cut}:].reshape{last}"


def score_lines(model: Model, design: str) -> list[str]:
    """From `theta` and the matrix named `design` to the scores z."""
    if not model.hidden:
        return [layers(model), f"z = {design} @ W.T"]
    return [
        layers(model),
        f"a = {design} @ V.T",
        f"h = {source_of(ACTIVATIONS[model.activation].value, 'a')}",
        "H = np.column_stack([np.ones(len(h)), h])",
        "z = H @ W.T",
    ]


def sides_line(experiment: Experiment) -> list[str]:
    """One-vs-one's table of which class is on which side of each score."""
    return [
        "# A row for each class and a column for each pair: +1 and -1 for the two, 0 for the rest.",
        f"sides = {array(experiment.coding.sides.astype(int))}",
    ]
