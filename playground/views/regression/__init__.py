"""The panels of the regression page."""
