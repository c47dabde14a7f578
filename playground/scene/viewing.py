"""The settings for how a scene is looked at. None of them retrains."""

from typing import Any

from core.losses import BINARY_LOSSES
from playground.scene.kinds import Choice, Choices, Field, Integer, Number, Numbers, Text
from playground.scene.settings import MAX_POINTS

PICK = Integer(
    "pick",
    "Selected example",
    -1,
    -1,
    MAX_POINTS,
    role="look",
    tied_to=("points",),
    omit_default=True,
    traits=("unpinned",),
)
PAIR = Numbers(
    "pair",
    "Axes",
    (1, 2),
    2000,
    role="look",
    tied_to=("weights",),
    help="The two weights on this plot's axes. The other weights are held at their present values.",
)
"""The indices of the two weights that weight space shows."""
WEIGHTS_AS = Choice(
    "weights_as",
    "Draw the weights as",
    "bars",
    {"bars": "Bars", "slice": "Slice"},
    role="look",
    automatic=True,
    traits=("unpinned",),
    help="Bars show all the weights. A slice of weight space shows two of them, and holds the others "
    "still.",
)
"""For a model with more than two features."""
YAW = Number("yaw", "Turn", 30, 0, 360, role="look")
PITCH = Number("pitch", "Tilt", 20, -90, 90, role="look")
"""Where 3-D panels are seen from, in degrees."""
_MODES = {"full": "Full", "present": "Presenter", "embed": "Embedded"}
MODE = Choice(
    "mode",
    "View",
    "full",
    _MODES,
    role="look",
    omit_default=True,
    traits=("view", "pageWide", "unpinned", "notWork"),
)
BIG = Text(
    "big", "Enlarged panel", "", role="look", omit_default=True, traits=("view", "pageWide", "unpinned")
)
FIRST = Text(
    "first",
    "Panel that a small screen shows first",
    "",
    40,
    role="look",
    tied_to=("tab",),
    omit_default=True,
    traits=("unpinned",),
)
SHOW = Text(
    "show",
    "Panels and controls to show",
    "",
    600,
    role="look",
    omit_default=True,
    traits=("pageWide", "unpinned"),
)
"""Names, separated by commas; empty for all."""
HIDE = Text("hide", "Hidden layers", "", role="look", omit_default=True, traits=("unpinned",))
"""Names, separated by commas, of the layers that are switched off in a panel's key; or "none"."""
PANELS = Choices(
    "panels",
    "Extra panels",
    (),
    {
        "progress": "Progress",
        "updates": "Table of updates",
        "bowl": "The cost as a surface",
        "errors": "Errors",
        "scores": "Error at each degree",
        "slopes": "Slope for each weight",
        "digits": "The slopes in digits",
        "training": "Training with a bug",
        "phi": "Features of each point",
        "weights": "Weights",
        "shares": "Shares of one score",
        "all_readings": "Readings of all the losses",
        "precision": "Precision and recall",
        "confusion": "Confusion matrix",
        **{name: loss.title for name, loss in BINARY_LOSSES.items()},
    },
    role="look",
    omit_default=True,
    traits=("unpinned",),
    help="More plots that this tab can show. Choose one again to close it.",
)
"""The panels that are open, of those that a tab shows only on request."""
MEASURE = Choice(
    "measure",
    "Measure",
    "cost",
    {"cost": "Cost", "errors": "Errors"},
    role="look",
    omit_default=True,
    traits=("unpinned",),
    help="Draw the cost, or the errors: the share of wrong answers, or for values the RMS error.",
)
"""What the panel "progress" draws."""
ALSO = Text("also", "Further settings to use", "", role="look", tied_to=("tab",), omit_default=True)
"""Names, separated by commas, of settings that a link applies to a tab that has no control for them."""

CAMERA = (YAW, PITCH)
VIEWING: tuple[Field[Any], ...] = (
    MODE,
    BIG,
    SHOW,
    HIDE,
    PANELS,
    MEASURE,
    PICK,
    PAIR,
    WEIGHTS_AS,
    *CAMERA,
)
"""The settings that change no number on show."""
