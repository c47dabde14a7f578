"""The settings that several pages share. A tab declares those that are its own in its module."""

from typing import Any

from core.expressions.parser import LONGEST
from core.expressions.typed_loss import CUSTOM, EXAMPLE, VARIABLES
from core.features import FEATURES, MAX_DEGREE
from core.generators import GATES, GENERATORS
from core.losses import LOSSES
from core.optimizers import OPTIMIZERS
from core.penalties import PENALTIES
from playground.scene.kinds import Choice, Choices, Field, Flag, Integer, Number, Numbers, Text, Typed
from playground.scene.notation import TypedLoss

MAX_POINTS = 20_000
MAX_CLASSES = 10

# The data.

_DATASETS = (
    {name: generator.title for name, generator in GENERATORS.items()}
    | {name: name.upper().replace("_", " ").replace("X1", "x₁").replace("X2", "x₂") for name in GATES}
    | {"iris": "Iris"}
)
DATA = Choice(
    "data",
    "Data",
    "blobs",
    _DATASETS,
    role="data",
    alters=("points", "weights"),
    help="The points to learn from. Each picture is one dataset, and you can add points of your own.",
)
SIZE = Integer(
    "n",
    "Points",
    40,
    2,
    MAX_POINTS,
    role="data",
    alters=("points",),
    help="How many points the dataset has.",
)
NOISE = Number(
    "noise",
    "Noise",
    0.3,
    0,
    1,
    role="data",
    alters=("points",),
    help="How far the points scatter. With more noise, the pattern is harder to see.",
)
SEED = Integer(
    "seed",
    "Seed",
    1,
    0,
    2**31 - 1,
    role="data",
    alters=("points",),
    help="Each seed gives other random points of the same kind.",
)
CLASSES = Integer(
    "classes",
    "Classes",
    3,
    2,
    MAX_CLASSES,
    role="data",
    alters=("points", "weights"),
    help="How many classes the dataset has.",
)
TEST = Number(
    "test",
    "Test share",
    0.0,
    0,
    0.9,
    role="data",
    help="The share of the points that is kept out of training, to test the model on points that "
    "it has not seen. They are drawn hollow.",
)
DRAW_TEST = Flag(
    "draw_test",
    "Draw test points",
    False,
    role="look",
    tied_to=("points",),
    omit_default=True,
    traits=("view", "unpinned", "notWork"),
    help="While this is on, the points that you add are test points: training never sees them. Your "
    "own test points take the place of the test share.",
)
STRATIFY = Flag(
    "stratify", "Split each class", True, role="data", tied_to=("points",), omit_default=True
)
"""Off, built-in points are split into training and test points with no regard to their classes."""

# The model.

_MODELS = {name: loss.model for name, loss in LOSSES.items()} | {CUSTOM: "Your own loss…"}
LOSS = Choice(
    "loss",
    "Model",
    "cross_entropy",
    _MODELS,
    alters=("slopes", "method"),
    help="Each model has its own loss: the rule that says how bad an answer is. Training looks for "
    "the weights with the lowest loss.",
)
EXPR = TypedLoss(
    "expr",
    "Your loss",
    EXAMPLE,
    LONGEST,
    variables=VARIABLES,
    alters=("slopes",),
    help="Type the loss of one example, and press Enter. Use the score z, the target ‹t›, the sign s "
    "(+1 for ▲ and −1 for ●) and ‹y› = sigmoid(z). You can also use numbers, + − * / ^, brackets, exp, "
    "log, sqrt, abs, max, min, sin, cos, tanh and sigmoid.",
)
"""The formula of the loss "custom"."""
CLASS_WEIGHT = Choice(
    "class_weight",
    "Class weight",
    "none",
    {"none": "None", "balanced": "Balanced"},
    alters=("slopes",),
    help="With Balanced, both classes count the same in the cost, however few points one has. Each "
    "point of the rarer class then counts more.",
)
PENALTY = Choice(
    "penalty",
    "Penalty",
    "none",
    {name: p.title for name, p in PENALTIES.items()},
    automatic=True,
    help="An extra cost for large weights. L2 adds their squares, which shrinks them all. L1 adds "
    "their sizes, which can make some exactly 0.",
)
"""Where neither a person nor the tab sets it, a model has its loss's usual penalty."""
ALPHA = Number(
    "alpha",
    "Strength ‹α›",
    0.01,
    0,
    1e30,
    help="How much the penalty counts. A larger ‹α› gives smaller weights.",
)
EPSILON = Number(
    "epsilon",
    "Tube ε",
    0.3,
    0,
    1e15,
    help="Errors smaller than ε cost nothing. They lie in a tube around the fit.",
)
_SCHEMES = {"softmax": "Softmax", "ovr": "One-vs-rest", "ovo": "One-vs-one"}
SCHEME = Choice(
    "scheme",
    "Scheme",
    "softmax",
    _SCHEMES,
    alters=("weights",),
    help="How one model handles many classes. Softmax trains a score for every class together. "
    "One-vs-rest trains a classifier for each class, and one-vs-one for each pair.",
)
BIAS = Flag(
    "bias",
    "Bias",
    True,
    alters=("weights",),
    help="The bias ‹b› is added to every score. Without it, the boundary must pass through the origin.",
)
_FEATURES = {name: feature.title for name, feature in FEATURES.items()}
PHI = Choices(
    "features",
    "Features",
    ("x1", "x2"),
    _FEATURES,
    alters=("weights", "features"),
    tied_to=("features",),
    help="The numbers that the model weighs. Features made from the inputs, such as x₁², let the "
    "boundary bend.",
)
DEGREE = Integer(
    "degree",
    "Degree",
    1,
    1,
    MAX_DEGREE,
    alters=("weights", "features"),
    tied_to=("features",),
    help="Use every product of the inputs up to this power as a feature. Degree 1 is a straight line.",
)
"""Above 1, it stands for all monomials up to that degree, in place of `PHI`."""
TYPED = Typed(
    "typed",
    "Your features",
    "",
    600,
    variables=("x1", "x2", "x", "pi"),
    alters=("weights",),
    omit_default=True,
    help="Type a formula of the inputs x1 and x2, such as abs(x1-x2), and press Enter. You can type up "
    "to six, with ; between them. Use numbers, pi, + − * / ^, brackets, exp, log, sqrt, abs, max, min, "
    "sin, cos, tanh and sigmoid.",
)
"""Features that follow those of `PHI` or `DEGREE`."""
CENTRE = Flag("centre", "Centre the data", True, tied_to=("points",), omit_default=True)
"""Off, nothing is moved to the data's middle: not features, the starting bias, or weight space."""

# Training. `experiment_of` works out the rate, the decay and the steps if they are not set.

_BATCHES = {"batch": "Batch", "mini": "Mini-batch", "stochastic": "Stochastic"}
DESCENT = Choice(
    "descent",
    "Descent",
    "batch",
    _BATCHES,
    alters=("slopes", "method"),
    help="How many points each training step looks at: all of them (batch), a few (mini-batch), or "
    "one (stochastic).",
)
BATCH = Integer("batch", "Batch size", 8, 2, 1024, help="How many points each training step looks at.")
_OPTIMIZERS = {name: optimizer.title for name, optimizer in OPTIMIZERS.items()}
OPTIMIZER = Choice(
    "optimizer",
    "Optimiser",
    "descent",
    _OPTIMIZERS,
    alters=("slopes",),
    help="The rule that turns the slope into a step.",
)
RATE = Number(
    "rate",
    "Rate",
    0.1,
    1e-300,
    1e18,
    tied_to=("weights", "slopes"),
    automatic=True,
    help="The learning rate ‹η›: how long each training step is. Too small, and training crawls. Too "
    "large, and it overshoots.",
)
DECAY = Flag(
    "decay",
    "Shrink the rate",
    False,
    tied_to=("weights", "slopes"),
    automatic=True,
    help="Lower the rate steadily to 0 during training, so that the weights settle.",
)
STEPS = Integer(
    "steps",
    "Steps",
    500,
    0,
    100_000,
    tied_to=("method",),
    automatic=True,
    help="The most steps that training may take.",
)
STANDARDIZE = Flag(
    "standardize",
    "Standardise",
    False,
    alters=("slopes",),
    help="Rescale each feature to mean 0 and spread 1 before training. It helps when features have "
    "very different sizes.",
)
START = Numbers(
    "start",
    "Starting weights",
    (),
    tied_to=("weights", "first weights"),
    help="A weight of the model. Type a number to set it by hand. Training then starts from there.",
    traits=("deferred",),
)
ORDER = Text(
    "order",
    "Order",
    "",
    2000,
    tied_to=("points",),
    omit_default=True,
    help="The order in which the perceptron tests the points, such as 3, 1, 2. Points that you leave "
    "out follow in their usual order. “random 1”, “random 2” and so on are shuffled orders.",
)
DEFAULTS_OF = Text("defaults", "Defaults of the tabs", "", 80, omit_default=True)
"""The tabs of the same group that shaped the model, with commas. Their defaults come first."""

# The tab and the step on show. viewing.py has the other settings that change only the look.

TAB = Text("tab", "Tab", "", 40, role="look", omit_default=True, help="The topics of this page.")
STEP = Integer(
    "step",
    "Step",
    -1,
    -1,
    10**6,
    role="look",
    tied_to=("weights", "slopes"),
    omit_default=True,
    traits=("deferred",),
)
"""The playhead, in training steps; -1 is the end."""

# Groups, for a tab to list among the settings that it uses.

GENERATOR: tuple[Field[Any], ...] = (DATA, SIZE, NOISE, SEED, CLASSES)
MODEL = (LOSS, EXPR, PENALTY, ALPHA)
FEATURE_MAP = (PHI, DEGREE, TYPED)
TRAINING = (DESCENT, BATCH, OPTIMIZER, RATE, DECAY, STEPS, STANDARDIZE)
PLAYBACK = (START, STEP)
