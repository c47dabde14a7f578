"""The whole visible state: settings and points, and their links and files."""

from playground.scene.reading import read_scene
from playground.scene.scene import Scene, brief, counted

__all__ = ["Scene", "brief", "counted", "read_scene"]
