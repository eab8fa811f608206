"""A notebook's code as separate statements, and which of them another one depends on."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from hourglass.classroom.files import as_text

# A student's install cell must not change the teacher's Python.
INSTALLS = re.compile(
    r"get_ipython\(\).*\b(pip3?|conda|mamba)\b.*install|(pip|micro)(lite|pip)\.install"
)
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class Statement(NamedTuple):
    cell: int  # Counted from 1, text cells included.
    code: str  # With comment lines in front, so that its lines keep their numbers in the cell.
    makes: frozenset[str] = frozenset()  # The names that it gives a value to, or changes.
    uses: frozenset[str] = frozenset()
    attributes: frozenset[str] = frozenset()


def code_cells(content: bytes) -> dict[int, str]:
    """Each code cell by its number. It reads only what it needs, so it forgives bad metadata."""
    text = as_text(content)
    if not text.strip():
        raise ValueError("The file is empty.")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        if text.lstrip().startswith("{"):
            raise ValueError("It is damaged, or was cut short: it is not whole JSON.") from None
        raise ValueError(
            "It is not a notebook. It may have been exported as another format."
        ) from None
    try:
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        return {
            number: "".join(cell.get("source") or cell.get("input") or "")
            for number, cell in enumerate(cells, 1)
            if cell.get("cell_type") == "code"
        }
    except (LookupError, TypeError, AttributeError):
        raise ValueError("It is JSON, but not a notebook: it has no list of cells.") from None


def statements_of(cells: dict[int, str]) -> list[Statement]:
    """Run one at a time, these let a fault cost only its own statement, and not its whole cell."""
    found = [each for number, source in cells.items() for each in _split(number, source)]
    return [statement for statement in found if not INSTALLS.search(statement.code)]


def _split(cell: int, source: str) -> list[Statement]:
    source = re.sub(r"\A\s*%%(time|capture)\b.*", "#", source.replace("\r\n", "\n"))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            code = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call, unused-ignore]
            body = ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [Statement(cell, source)]  # The kernel will say what is wrong with it.
    groups: list[list[ast.stmt]] = []
    for node in body:
        if groups and node.lineno == groups[-1][-1].end_lineno:  # After a semicolon.
            groups[-1].append(node)
        else:
            groups.append([node])
    lines, found = code.split("\n"), []
    for group in groups:
        first = min(each.lineno for each in [group[0], *getattr(group[0], "decorator_list", [])])
        text = "#\n" * (first - 1) + "\n".join(lines[first - 1 : group[-1].end_lineno])
        nodes = [node for statement in group for node in ast.walk(statement)]
        attributes = frozenset(node.attr for node in nodes if isinstance(node, ast.Attribute))
        imported = frozenset(node.name for node in nodes if isinstance(node, ast.alias))
        makes = frozenset(name for statement in group for name in _made_by(statement))
        uses = frozenset(name for statement in group for name in _used_by(statement))
        found.append(Statement(cell, text, makes, uses, attributes | imported))
    return found


def _owner(node: ast.AST) -> list[str]:
    """The name at the start of `table[key].append`, if there is one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def _made_by(node: ast.AST) -> list[str]:
    if isinstance(node, DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    if isinstance(node, ast.comprehension | ast.Lambda):
        return []
    if isinstance(getattr(node, "ctx", None), ast.Store) and _owner(node):
        return _owner(node)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        # A call whose result is thrown away is there to change something.
        called, given = node.value.func, node.value.args
        if isinstance(called, ast.Attribute):
            return [f"{name}." for name in _owner(called)]
        if _owner(called) not in (["print"], ["display"]):
            return [
                f"{name}." for each in given if isinstance(each, ast.Name) for name in _owner(each)
            ]
    return [name for child in ast.iter_child_nodes(node) for name in _made_by(child)]


def _used_by(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, DEFINITIONS):
        own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    defaults = [each for node in nodes if isinstance(node, ast.arguments) for each in node.defaults]
    return {name.id for name in names} - own | {n for each in defaults for n in _owner(each)}


def dependencies(names: Iterable[str], statements: list[Statement]) -> list[Statement]:
    """The statements that these names depend on, as far as reading the code can show."""
    imports = [s for s in statements if s.code.lstrip("#\n").startswith(("import ", "from "))]
    imported = {name for statement in imports for name in statement.makes}
    wanted, kept = {*names, "*"}, set[int]()
    while True:
        changed = {f"{name}." for name in wanted - imported}  # Calling a module does not change it.
        more = {n for n, each in enumerate(statements) if each.makes & (wanted | changed)} - kept
        if not more:
            return [statements[n] for n in sorted(kept)]
        kept |= more
        wanted |= {name for n in more for name in statements[n].uses}
