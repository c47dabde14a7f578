"""Geometry: the duality of data space and weight space, the perceptron, and proofs of separability."""

from pages.geometry import cone, convexity, gates, neuron, perceptron, proof, region
from playground.scene.settings import DATA, LOSS, RATE
from playground.scene.viewing import PAIR
from playground.tabs.page import Page

_TABS = [neuron.TAB, region.TAB, cone.TAB, perceptron.TAB, convexity.TAB, proof.TAB, gates.TAB]
PAGE = Page(
    "geometry",
    "Geometry",
    _TABS,
    groups=[_TABS],
    opens_on=region.TAB,
    # Every example has a line in a slice along b, even the one at the origin.
    defaults={DATA: "and", LOSS: "perceptron", RATE: 1.0, PAIR: (0, 1)},
)
