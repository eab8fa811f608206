"""Build hook: carry the lessons in the wheel, as hourglass/lessons."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LessonsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads notebooks/ in place; a copy would go stale.
        if version == "editable":
            return
        for lesson in Path(self.root, "notebooks").glob("*.ipynb"):
            build_data["force_include"][str(lesson)] = f"hourglass/lessons/{lesson.name}"
