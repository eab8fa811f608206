"""Widgets: thin views of the engine, for JupyterLab."""

from .board import play

__all__ = ["play"]
