"""The tabs of the Losses page. Each has a function `view(scene) -> View`."""
