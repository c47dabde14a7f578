"""The tabs of the Features page, and the panels that they are made of."""
