"""A lesson as an nbgrader source: each exercise becomes an answer cell and a graded test."""

import json
import re
from typing import Any

from hourglass.course import contents

CHECK = re.compile(r"hg\.exercises\.(\w+)\.check\(\w+\)\Z")
CONFIG = """c = get_config()

# The usual stub raises an error, which students would have to find and delete.
c.ClearSolutions.code_stub = {"python": "# Put your answer in place of the dots above."}
c.Execute.timeout = 120
"""


def _cell(source: str, grade_id: str, **flags: object) -> dict[str, Any]:
    marks = {"grade": False, "solution": False, "locked": False, "task": False}
    return {
        "cell_type": "code",
        "execution_count": None,
        "id": grade_id,
        "metadata": {"nbgrader": marks | flags | {"grade_id": grade_id, "schema_version": 3}},
        "outputs": [],
        "source": source.splitlines(keepends=True),
    }


def nbgrader_source(students_copy: bytes) -> bytes:
    content, cells = json.loads(students_copy), []
    for cell in content["cells"]:
        source = "".join(cell["source"])
        check = CHECK.search(source) if cell["cell_type"] == "code" and "..." in source else None
        if check is None:
            cells.append(cell)
            continue
        exercise = contents.exercises()[check[1]]
        # The gaps stay outside the solution's markers, so that students still get them.
        answer = (
            f"{source[: check.start()].rstrip()}\n\n\n"
            f"### BEGIN SOLUTION\n{exercise.solution().code}### END SOLUTION"
        )
        test = f'result = {check[0]}\ndisplay(result)\nassert result, "Not passed yet."'
        cells.append(_cell(answer, f"{exercise.name}-answer", solution=True))
        cells.append(_cell(test, exercise.name, grade=True, locked=True, points=exercise.points))
    return (json.dumps(content | {"cells": cells}, indent=1, ensure_ascii=False) + "\n").encode()
