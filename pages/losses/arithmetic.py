"""The numbers of one step: the chain rule for one example, and the sum over all of them."""

import numpy as np

from core.arrays import LiveArray
from core.chain import dl_dy, dy_dz, output
from core.digits import USUAL
from core.evaluation.surrogates import has_tangent
from pages.losses.pulls import Pulls
from pages.losses.step_digits import StepDigits
from playground.formulas.formula import Live
from playground.scene.viewing import PICK
from playground.stage.controls import Button
from playground.stage.layout import Block, Table, card, row, text
from playground.stage.text import Tagged, Toned, Words, either, number, say, tex, vector

_DL_DY = {
    "squared": "y - t",
    "logistic_squared": "y - t",
    "cross_entropy": "(y - t) / (y(1 - y))",
}


def chain_card(pulls: Pulls, digits: StepDigits) -> Block:
    """From the chosen example's score to its gradient, a factor at a time."""
    fit, loss, i = pulls.fit, pulls.fit.loss, pulls.fit.focus
    z, t, size = fit.z[i, 0], fit.t[i], fit.model.size

    def line(name: str, formula: Words, value: LiveArray, shown: Live) -> list[Words]:
        return [formula, Tagged(f"chain-{name}", number(value, shown))]

    by_output: Words = tex(f"dL/dy = {_DL_DY[loss.name]}" if loss.name in _DL_DY else "dL/dy")
    if loss.margin:
        by_output = say(f"$dL/dy = -s$ if $sy < {loss.margin:g}$, else 0")
    rows = [
        line("z", say(r"score $z = b + w \cdot x$"), z, digits.score),
        line(
            "y",
            say(r"output $y = \sigma(z)$" if loss.probability else "output $y = z$"),
            output(loss, z),
            digits.output,
        ),
        line("dl-dy", by_output, dl_dy(loss, z, t), digits.factors),
        line(
            "dy-dz",
            tex("dy/dz = y(1 - y)" if loss.probability else "dy/dz"),
            dy_dz(loss, z),
            digits.factors,
        ),
        line("dl-dz", say("$dL/dz$ = their product"), fit.slopes[i, 0], digits.slope),
        [
            tex(r"\partial L/\partial \theta = dL/dz \cdot (1, x)"),
            Tagged("chain-gradient", vector(pulls.gradients[i], size)),
        ],
    ]
    given = say(
        "Input $x$ = {}, target $t$ = {}.{}",
        vector(fit.x[i], size - 1, digits.inputs),
        number(t),
        either(has_tangent(loss, z, t), " At this corner, the slope is taken as 0.", ""),
    )
    about = "Work through the chain rule for the next example."
    onward = Button("Next example", {PICK: (i + 1) % fit.count}, name="next_example", help=about)
    return card(
        "chain",
        ["Chain rule for example ", number(i + 1, style="whole")],
        [row(onward, text(given)), Table("chain", [], rows)],
        help="A weight changes the score z, the score changes the output ‹y›, and the output changes "
        "the loss L. The chain rule multiplies these three slopes. The slope of z is 1 for the bias, "
        "and xⱼ for the weight ‹w›ⱼ. So ∂L/∂‹θ› lists ∂L/∂‹b›, ∂L/∂‹w›₁ and so on.",
        grow=0,
        width=23,
    )


def update_card(pulls: Pulls, digits: StepDigits) -> Block:
    """The pulls, their mean, and the new weights, with a column for each weight."""
    fit = pulls.fit

    def line(label: Words, values: LiveArray, shown: LiveArray, name: str = "") -> list[Words]:
        cells: list[Words] = [number(values[j], shown[j]) for j in range(fit.model.size)]
        return [label, *(Tagged(f"{name}-{j}", cell) if name else cell for j, cell in enumerate(cells))]

    def pull(i: LiveArray) -> list[Words]:
        symbol = either(fit.t[i], Toned("class0", "●"), Toned("class1", "▲"))
        return line(
            [symbol, " pull of example ", number(i + 1, style="whole")], pulls.each[i], digits.pulls
        )

    rows = [pull(i) for i in pulls.listed]
    if not pulls.is_listed_whole:
        others: Words = ["sum of the other ", number(fit.count - 1, style="whole")]
        rows.append(line(others, pulls.rows[1], digits.pulls))
    rows += [
        line(say("**mean pull**"), pulls.mean, digits.mean, "mean"),
        line(
            ["step = ", number(pulls.rate, 6), " × mean"], pulls.rate * pulls.mean, digits.step, "move"
        ),
        line(say("**weights + step**"), pulls.after, np.full(fit.model.size, USUAL), "after"),
    ]
    return card(
        "update",
        say(r"Each pull is $-\partial L/\partial \theta$"),
        [Table("update", ["", *fit.weight_names], rows, fit.focus if pulls.is_listed_whole else 0)],
        help="Each example pulls the weights in the direction that lowers its own loss. The step is "
        "the mean of the pulls times the learning rate, and it is added to the weights.",
        width=21,
    )
