"""Pure functions from a scene and its experiment to panels, marks and words."""
