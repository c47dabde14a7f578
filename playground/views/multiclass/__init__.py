"""The panels of the Multiclass page."""
