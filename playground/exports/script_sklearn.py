"""The scikit-learn version of exported code."""

import textwrap

from core.objective import Objective
from core.penalties import NONE
from playground.experiments.shown import Shown, Stepped, Trained
from playground.exports.estimators import Estimator
from playground.exports.script_drawing import drawing
from playground.exports.script_features import feature_lines, unscaling_lines
from playground.exports.script_parts import (
    array,
    comment,
    data_lines,
    function,
    heading,
    indented,
    joined,
    on_screen,
    print_weights,
    sides_line,
    title_of,
)


def sklearn_script(fit: Shown, estimator: Estimator, note: str) -> str:
    """Source that leaves the fitted `model` and its weights `theta`, and draws them.

    The `note` says whether they are the weights on screen.
    """
    experiment, objective = fit.experiment, fit.experiment.objective
    assert objective is not None
    imports = [f"from sklearn.{estimator.module} import {estimator.name}  # version 1.6 or later"]
    if fit.threshold is not None:
        imports.append("from sklearn import metrics")
    if _needs_sample_weights(objective, estimator):
        imports.append("from sklearn.utils import compute_sample_weight")
    is_several = objective.coding.scheme in ("ovr", "ovo")
    models = "models" if is_several else "model"
    body = [
        *feature_lines(experiment),
        *(_each_score if is_several else _one_model)(fit, objective, estimator),
        *unscaling_lines(experiment),
        f"return {models}, theta",
    ]
    result = [
        f"{models}, theta = fit(x, target)",
        print_weights(experiment),
        f"on_screen = {array(on_screen(fit))}",
        'print("largest difference from the weights on screen:", abs(theta - on_screen).max())',
    ]
    parts = [
        "\n".join([heading(f"{title_of(fit)}, with scikit-learn", imports), "", *comment(note)]),
        function("fit(x, target)", body),
        "\n".join([data_lines(experiment), "", *result]),
        drawing(fit, with_sklearn=True),
    ]
    return joined(*parts)


def _one_model(fit: Shown, objective: Objective, estimator: Estimator) -> list[str]:
    lines = _fitting(fit, objective, estimator, "phi", "target")
    if objective.model.hidden:
        return [
            *lines,
            "layers = zip(model.intercepts_, model.coefs_)",
            "theta = np.concatenate([np.column_stack([b, w.T]) for b, w in layers], axis=None)",
        ]
    if objective.coding.scheme != "softmax":
        return [*lines, "theta = np.append(model.intercept_, model.coef_)"]
    lines.append("W = np.column_stack([model.intercept_, model.coef_])")
    if objective.coding.classes == 2:
        return [*lines, "theta = np.append(-W, W) / 2  # its one score is the difference of the two"]
    return [
        *lines,
        "W[:, 0] -= W[:, 0].mean()  # adding one number to every bias changes nothing",
        "theta = W.ravel()",
    ]


def _each_score(fit: Shown, objective: Objective, estimator: Estimator) -> list[str]:
    if objective.coding.scheme == "ovr":
        loop = [f"for k in range({objective.coding.classes}):  # each class against the rest"]
        inputs, inside = "phi", ["t = (target == k).astype(int)"]
    else:
        loop = sides_line(fit.experiment)
        if objective.penalty is not NONE and estimator.method in ("direct", "iterative"):
            loop += comment("Each pair has its own n. OneVsOneClassifier would give all one strength.")
        loop.append("for side in sides[target].T:")
        inputs, inside = "phi[side != 0]", ["t = (side[side != 0] > 0).astype(int)"]
    inside += [*_fitting(fit, objective, estimator, inputs, "t"), "models.append(model)"]
    return [
        "models = []",
        *loop,
        indented(inside),
        "theta = np.concatenate([np.append(each.intercept_, each.coef_) for each in models])",
    ]


def _fitting(
    fit: Shown, objective: Objective, estimator: Estimator, inputs: str, targets: str
) -> list[str]:
    """The lines that make `model`, and fit it to the arrays of these names."""
    lines = []
    if estimator.strength:
        penalty = "‖w‖²" if objective.penalty.name == "l2" else "‖w‖₁"
        lines = [
            f"# The app minimises the mean loss + alpha × {penalty}.",
            f"# {estimator.name} minimises {estimator.cost}.",
            f"alpha, n = {float(objective.alpha)!r}, len({targets})",
            estimator.strength,
        ]
    arguments, options = estimator.arguments, ""
    if _needs_sample_weights(objective, estimator):
        options = f', sample_weight=compute_sample_weight("balanced", {targets})'
    elif objective.recipe.class_weight:
        arguments = [*arguments, 'class_weight="balanced"']
    call = f"model = {estimator.name}({', '.join(arguments)})"
    lines += textwrap.wrap(call, 88, subsequent_indent="    ", break_on_hyphens=False)
    lines += estimator.for_versions
    if estimator.method == "rule" and isinstance(fit, Trained | Stepped):
        return lines + _steps_of_the_rule(fit.steps, objective, inputs, targets)
    return [*lines, f"model.fit({inputs}, {targets}{options})"]


def _needs_sample_weights(objective: Objective, estimator: Estimator) -> bool:
    """Whether classes are weighted, and the model has no `class_weight` of its own."""
    return bool(objective.recipe.class_weight) and (
        objective.loss.quadratic or estimator.method == "network"
    )


def _steps_of_the_rule(steps: int, objective: Objective, inputs: str, targets: str) -> list[str]:
    """One pass over the examples as the run met them, from its starting weights."""
    scheme, n = objective.coding.scheme, len(objective.design)
    seen = f"np.sum(side[np.arange({steps}) % len(side)] != 0)" if scheme == "ovo" else str(steps)
    lines, options = [f"rows = np.arange({seen}) % len({targets})  # one example a step, in order"], ""
    if steps < n:
        lines = [
            "# One example a step, in order. Those that have not had their turn count for nothing.",
            f"counts = np.arange(len({targets})) < {seen}",
        ]
        data, options = f"{inputs}, {targets}", ", sample_weight=counts + 1e-300"
    else:
        data = f"{inputs}[rows], {targets}[rows]"
    if (start := objective.start()).any():
        row = "[len(models)]" if objective.model.outputs > 1 else ""
        lines.append(f"start = {array(start.reshape(objective.model.outputs, -1).squeeze())}{row}")
        options += ", coef_init=start[1:], intercept_init=start[:1]"
    return [*lines, f"model.fit({data}{options})"]
