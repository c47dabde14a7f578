"""Recording formulas, and giving them inputs. test_operations.py checks each operation."""

import numpy as np
import pytest
from pytest import approx

from playground.formulas.evaluator import Evaluator, MissingInput
from playground.formulas.formula import T, X, apply, cursor, lift, setting, window
from playground.scene.settings import STEP
from tests.memory import most_memory
from tests.playground.replay import needs_node, replay, replayed

REFUSED = {
    "cbrt": lambda a: np.cbrt(a),
    "percentile": lambda a: np.percentile(a, 50),
    "no_such_step": lambda a: apply("no_such_step", a),
    "plain calls": lambda a: np.add.reduce(a),
    "subtract to booleans": lambda a: (a > 0) - (a > 1),
    "negative to booleans": lambda a: -(a > 0),
    "exp to booleans": lambda a: np.exp(a > 0),
    "bitwise_and only to booleans": lambda a: a & 1,
    "invert only to booleans": lambda a: ~a,
    "An axis": lambda a: np.sum(a, axis=(0, 1)),
    "np.cumsum takes": lambda a: np.cumsum(a, axis=0),
    "np.max takes": lambda a: np.max(a, initial=0),
    "np.where takes": lambda a: np.where(a),
    "A size": lambda a: a.reshape(a[0], -1),
    "step in a formula": lambda a: a[:: a[0]],
    "step of 0": lambda a: a[::0],
    "numbers and booleans": lambda a: a + 1j,
    "np.where or": lambda a: bool(a > 0),
    "this length": lambda a: list(a),
    "lift": lambda a: np.array([a, a]),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_a_formula_cannot_do_as_numpy_does_is_refused_at_once(words):
    with pytest.raises(TypeError, match=words):
        REFUSED[words](X)


def test_a_constant_is_recorded_as_it_was():
    constant = np.array([1.0, 2.0])
    formula = T * constant
    constant[:] = 0
    assert Evaluator({"t": [3, 4]}).value(formula).tolist() == [3, 8]


def test_the_evaluator_reads_inputs_and_falls_back_on_recorded_values():
    formulas = [setting(STEP, 7), cursor("data")[0], window("data")[1], T[1], 5]
    given = {"window:data": [0, 2, 0, 1], "t": [3, 4]}
    assert Evaluator(given).value(formulas) == approx([7, np.nan, 2, 4, 5], nan_ok=True)
    given |= {"setting:step": 1, "cursor:data": [6, 0]}
    assert Evaluator(given).value(formulas).tolist() == [1, 6, 2, 4, 5]


def test_a_missing_input_is_named():
    with pytest.raises(MissingInput, match=r"window:data.*Given: t"):
        Evaluator({"t": [1]}).value(T + window("data"))


def test_each_evaluator_works_out_a_step_once():
    total = T
    for _ in range(80):  # 2⁸⁰ additions if nothing were kept
        total = total + total
    assert [Evaluator({"t": t}).value(total) for t in (1, 3)] == [2.0**80, 3 * 2.0**80]


def test_a_large_step_is_worked_out_once_and_forgotten_after_its_last_use():
    t, total = np.arange(100_000.0), T
    for _ in range(80):
        total = total + total
    with most_memory() as peak:
        value = Evaluator({"t": t}).value(total)
    assert np.array_equal(value, t * 2.0**80)
    assert peak() < 5 * t.nbytes


@needs_node
def test_the_two_zeros_reach_the_browser_apart():
    assert replayed([1 / lift(0.0), 1 / lift(-0.0)]) == [np.inf, -np.inf]


@needs_node
def test_kept_results_are_never_stale():
    def results(x, t):
        held = (t * [1, 0, 0]).reshape(1, 3)
        return [
            held,
            x @ held.T,
            x @ t[None].T,
            np.sum(x * t, axis=0)[None],
            np.sign(t) * x,
            t.reshape(3, 1),
        ]

    random = np.random.RandomState(2)
    inputs, formulas = {"x": random.normal(size=(40, 3)), "t": np.ones(3)}, results(X, T)
    rounds, expected = [], []
    for _ in range(200):
        name = random.choice(["t", "t", "x"])
        inputs = inputs | {name: random.randint(-1, 2, inputs[name].shape)}
        asked = random.permutation(len(formulas))[: random.randint(4)]
        rounds.append((inputs, [formulas[i] for i in asked]))
        expected += [(i, results(**inputs)[i]) for i in asked]
    by_version = {}
    for (value, version), (i, truth) in zip(replay(rounds), expected, strict=True):
        assert value == approx(truth)
        assert by_version.setdefault((i, version), truth) == approx(truth)
    assert len(by_version) < len(expected)
