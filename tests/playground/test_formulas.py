"""The browser's array operations, run under Node, against NumPy's."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit

from playground.stage.formula import T, X, lift, region
from playground.stage.mount import WEB
from playground.stage.wire import encode

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

REPLAY = f"""
import {{ readFileSync }} from "node:fs";
import {{ decode }} from "{(WEB / "session/wire.js").as_uri()}";
const {{ view, graph }} = decode(new Uint8Array(readFileSync(0)));
const read = (each) => [graph.get(each).shape, [...graph.get(each).data], graph.version(each)];
console.log(JSON.stringify(view.rounds.flatMap(([inputs, formulas]) => {{
  for (const [name, value] of Object.entries(inputs)) graph.set(name, graph.get(value));
  return formulas.map(read);
}})));
"""


def replay(rounds):
    """For each (inputs, formulas) in turn, on one graph: each formula's value and version."""
    message = b"\2\0\0\0{}" + encode({"rounds": rounds})
    command = ["node", "--input-type=module", "-e", REPLAY]
    done = subprocess.run(command, input=message, capture_output=True)
    assert done.stderr == b""
    return [(np.reshape(data, shape), version) for shape, data, version in json.loads(done.stdout)]


def replayed(formulas):
    return [value for value, _ in replay([({}, formulas)])]


def many_results(a, v):
    """`a` is (5, 3) and `v` is (3,)."""
    return [
        *(f(a) for f in (np.abs, np.sign, np.exp, np.tanh, np.sin, np.cos, np.floor, np.ceil, expit)),
        *(f(np.abs(a)) for f in (np.sqrt, np.log, np.log2, np.log10, np.log1p)),
        *(f(a, v) for f in (np.maximum, np.minimum, np.hypot, np.arctan2, np.logaddexp, np.remainder)),
        *(
            f(a, axis=axis)
            for f in (np.sum, np.mean, np.prod, np.max, np.argmin)
            for axis in (None, 0, -1)
        ),
        *(a - v, v / a, a // v, a**3, np.abs(a) ** v, a[:, :1] * v, a[:, None, :] + a, -a),
        *((a > 0) & ~(v <= 0) | (a == a[0]), np.where(a < v, a, 2), np.clip(a, -0.5, 0.5)),
        *(a @ v, v @ a.T, a @ a.T, v @ v, a[:, None, :] @ a.T, a.reshape(3, -1)),
        *(
            a[1],
            a[-1, 2],
            a[1:4],
            a[::-1, ::2],
            a[..., -1],
            a[[4, 0]],
            a[:, [2, 1]],
            a[: np.argmax(v)],
            a[9:],
        ),
        *(np.stack([a, -a], axis=axis) for axis in (0, 1, -1)),
        *(np.concatenate([a, a * 2], axis=axis) for axis in (0, 1)),
        *(np.any(a > 1, axis=1), np.all(a > -1), np.max(a, axis=1, keepdims=True), np.ones_like(a)),
        *(np.cumsum(v), np.argsort(a[:, 0]), np.flatnonzero(a[:, 1] > 0), np.linspace(v[0], v[1], 4)),
    ]


def test_operations_agree_with_numpy():
    random = np.random.RandomState(0)
    a, v = random.normal(size=(5, 3)), random.normal(size=3)
    pairs = zip(replayed(many_results(lift(a), lift(v))), many_results(a, v), strict=True)
    for index, (theirs, ours) in enumerate(pairs):
        assert theirs.shape == np.shape(ours), index
        assert theirs == approx(np.asarray(ours, float), rel=1e-12), index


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


def test_a_region_holds_exactly_the_positions_that_satisfy_its_constraints():
    random = np.random.RandomState(1)
    cases = [random.randint(-2, 3, (random.randint(1, 6), 3)) for _ in range(300)]
    stricts = [random.rand(len(planes)) < 0.5 for planes in cases]
    polygons = replayed(
        [region(p, s, np.array([-3, 3, -3, 3])) for p, s in zip(cases, stricts, strict=True)]
    )
    at = random.uniform(-3, 3, (400, 2))
    for planes, strict, corners in zip(cases, stricts, polygons, strict=True):
        values = at @ planes[:, :2].T + planes[:, 2]
        edges, offsets = np.roll(corners, -1, axis=0) - corners, at[:, None] - corners
        inside = (edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0] >= -1e-12).all(axis=1)
        assert (
            (inside & (len(corners) > 0)) == np.where(strict, values > 0, values >= 0).all(axis=1)
        ).all()


def test_a_formula_refuses_to_pass_for_a_value():
    with pytest.raises(TypeError, match="browser"):
        bool(lift(1) > 0)
    with pytest.raises(TypeError, match="median"):
        np.median(lift([1, 2]))
