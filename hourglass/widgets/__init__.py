"""Widgets: thin views of the engine, for JupyterLab."""

from .board import play
from .designer import design
from .picking import line_picker, puzzles
from .replaying import replay
from .stepping import alpha_beta, shrinking_tree

__all__ = ["alpha_beta", "design", "line_picker", "play", "puzzles", "replay", "shrinking_tree"]
