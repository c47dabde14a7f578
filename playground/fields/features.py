"""The Features page."""

from playground.fields.data import DATA
from playground.fields.kinds import PAGE_DEFAULTS, Choice, Integer, Number
from playground.fields.model import STANDARDIZE

_RESTARTS = ("start", "step", "rate")

MAP = Choice(
    "map",
    "Topic",
    "choose",
    {
        "choose": "Choose features",
        "lift": "The lift",
        "overfit": "Overfitting",
        "learn": "Learned features",
    },
    clears=(*_RESTARTS, "steps", "descent", "decay", "loss", "penalty", "alpha"),
)
"""Each tab has a model of its own, so a switch drops the training settings. Undo brings them back."""
RISE = Number("rise", "Rise", 1.0, 0, 1, role="look")
"""How far the points have risen from the plane to their height in feature space."""

UNITS = Integer("units", "Hidden units", 6, 2, 16, clears=_RESTARTS)
ACTIVATION = Choice(
    "activation", "Activation", "tanh", {"tanh": "tanh", "relu": "ReLU"}, clears=_RESTARTS
)
NET_SEED = Integer("netseed", "Network seed", 1, 0, 2**31 - 1, clears=("start",))

PAGE_DEFAULTS["features"] = {DATA: "circles", STANDARDIZE: True}
