"""A lesson as slides, in one web page that needs no network. Its boards are still pictures."""

import json
import re
from pathlib import Path
from typing import Any

from hourglass.classroom.lessons_folder import BINDER
from hourglass.classroom.materials.prose import html_of
from hourglass.classroom.web_page import page, tag
from hourglass.course.contents import exercises

HERE = Path(__file__).parent
CONTROLS = (
    '<nav aria-label="Slides"><button id="back">◀ Back</button><span role="status"></span>'
    '<button id="next">Next ▶</button><label><input type="checkbox" id="code"> Code</label></nav>'
)


def _output(output: dict[str, Any]) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/html" in data:
        return "".join(data["text/html"])
    if "text/markdown" in data:
        return html_of("".join(data["text/markdown"]))
    return tag("pre", "".join(data["text/plain"]).rpartition("\r")[2])


def _is_an_exercise(source: str) -> bool:
    """Its saved output only says that it, or the lesson's exercises, are not tried yet."""
    if source.startswith("hg.progress("):
        return True
    checked = re.search(r"hg\.exercises\.(\w+)\.check\((\w+)", source)
    return checked is not None and checked[2] not in exercises()[checked[1]].bad_examples


def _cell(cell: dict[str, Any]) -> str:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return html_of(source)
    # Bare results mean nothing without their code, so then it is always shown.
    is_explained = any("text/html" in each.get("data", {}) for each in cell["outputs"])
    kind = "code" if is_explained and "def " not in source else "code is-the-point"
    shown = [] if _is_an_exercise(source) else map(_output, cell["outputs"])
    outputs = "".join(f'<div class="output">{each}</div>' for each in shown)
    return f'<div class="{kind}">{tag("pre", source)}</div>{outputs}'


def slides_page(notebook: Path, title: str) -> str:
    slides: list[str] = []
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if BINDER not in cell["metadata"].get("tags", []):
            if not slides or cell["metadata"]["slideshow"]["slide_type"] != "-":
                slides.append("")
            slides[-1] += _cell(cell)
    script = (HERE / "slides.js").read_text(encoding="utf-8")
    body = [
        *(f"<article>{each}</article>" for each in slides),
        CONTROLS,
        f"<script>{script}</script>",
    ]
    return page(title, body, style=(HERE / "slides.css").read_text(encoding="utf-8"))
