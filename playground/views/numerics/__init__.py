"""The topics of the Numerics page, one module each, and what they share."""
