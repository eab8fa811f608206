"""A notebook's code as separate statements, and which of them another one depends on."""

import ast
import hashlib
import re
import symtable
import threading
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from hourglass.english import clipped

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
KINDS = {ast.Import: "import", ast.ImportFrom: "import"} | dict.fromkeys(DEFINITIONS, "definition")
NOT_PYTHON = SyntaxError, ValueError, RecursionError, MemoryError
BETWEEN_CELLS = re.compile(r"(?<=\n\n)(?=\S)(?!(?:else|elif|except|finally)\b)")
MEANT_TO_MAKE = re.compile(r"(?m)^(?:(?:def|class) +|(?=\w+ *=[^=]))(\w+)")
MOST_PIECES_IN_A_CELL = 30
LONGEST_QUOTE = 50
# Before Python 3.11.8, two threads that parse at once can raise SystemError (CPython gh-106905).
# The filters on warnings are shared too. A judge may use either, so judges hold this same lock.
ONE_AT_A_TIME = threading.RLock()


class Statement(NamedTuple):
    cell: int  # Among the code cells,
    place: int  # and among that cell's statements, from 0.
    first_line: str
    calls: frozenset[tuple[str, ...]]  # Each `minimax.check`, or the like, as its two words.
    makes: frozenset[str] = frozenset()  # The names that it gives a value to, or changes.
    uses: frozenset[str] = frozenset()
    attributes: frozenset[str] = frozenset()
    modules: frozenset[str] = frozenset()  # Those that it imports.
    kind: str = "other"  # Or "import", or "definition".
    fingerprint: str = ""  # Of its lines. Empty if it is not Python.
    unread_line: str = ""  # Where its syntax error is, if it has one.
    is_plain_data: bool = False  # Whether it has no call in it, but for a check.


def statements_of(cells: list[str]) -> list[Statement]:
    """As IPython will find them. A cell that it cannot parse counts as one."""
    return [each for number, source in enumerate(cells) for each in _split(number, source)]


def parsed(source: str) -> tuple[str, list[ast.stmt]]:
    """Its code, once IPython's own lines are turned into Python, and the statements of that."""
    with ONE_AT_A_TIME, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call, unused-ignore]
        return code, ast.parse(code).body


def _is_python(source: str) -> bool:
    try:
        parsed(source)
    except NOT_PYTHON:
        return False
    return True


def script_cells(source: str) -> list[str]:
    """A Python file is one cell, unless it has a syntax error.

    Then it is cut at its blank lines, so that the error costs what it would in a notebook.
    """
    # IPython would drop a blank first line, and so number the others wrongly.
    source = re.sub(r"\A(?=\s*\n)", "#", source.replace("\r\n", "\n"))
    pieces = [source] if _is_python(source) else BETWEEN_CELLS.split(source)
    cells = []
    while pieces:
        # A piece may end inside a long string or a bracket, which a later piece closes.
        ends = range(1, min(len(pieces), MOST_PIECES_IN_A_CELL) + 1)
        end = next((n for n in ends if _is_python("".join(pieces[:n]))), None)
        if end is None:  # Its check goes with it, and so does not judge an older answer.
            end = 2 if pieces[1:] and re.match(r"[\w.]+\.check\(", pieces[1]) else 1
        cells.append("".join(pieces[:end]))
        del pieces[:end]
    return cells


def _split(cell: int, source: str) -> list[Statement]:
    source = source.replace("\r\n", "\n")
    try:
        code, body = parsed(source)
    except NOT_PYTHON as error:
        line = (getattr(error, "text", None) or "").strip().partition("\n")[0]
        unread = _from_text(cell, 0, source)._replace(unread_line=clipped(line, LONGEST_QUOTE))
        return [unread._replace(makes=frozenset(MEANT_TO_MAKE.findall(source)))]
    lines, found = re.split(r"\r|\n", code), []
    for place, statement in enumerate(body):
        text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        nodes = list(ast.walk(statement))
        attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        attributes |= {node.name for node in nodes if isinstance(node, ast.alias)}
        modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        modules |= {each.name for n in nodes if isinstance(n, ast.Import) for each in n.names}
        read = _from_text(cell, place, source if source.lstrip().startswith("%%") else text)
        found.append(
            read._replace(
                calls=frozenset() if _is_a_judge(statement) else read.calls,
                makes=frozenset(_made_by(statement)),
                uses=frozenset(_used_by(statement)),
                attributes=frozenset(attributes),
                modules=frozenset(modules),
                is_plain_data=sum(isinstance(n, ast.Call) for n in nodes) == len(read.calls),
                kind=KINDS.get(type(statement), "other"),
                fingerprint=hashlib.sha256(text.encode(errors="replace")).hexdigest(),
            )
        )
    return found


def _is_a_judge(statement: ast.stmt) -> bool:
    """A teacher's exercise may call one of the kit's checks. That does not set the kit's lesson."""
    decorators = statement.decorator_list if isinstance(statement, ast.FunctionDef) else []
    return any(re.match(r"[\w.]*exercise\b", ast.unparse(each)) for each in decorators)


def _from_text(cell: int, place: int, text: str) -> Statement:
    code = re.sub(r"(?m)^[ \t]*#.*", "", text).strip()
    found = re.findall(r"\b(\w+)\.(check|ask|solution)\b", code)
    calls = frozenset((name, "check" if verb == "ask" else verb) for name, verb in found)
    return Statement(cell, place, clipped(code.partition("\n")[0], LONGEST_QUOTE), calls)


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
    """The notebook's own names that it reads. A function's own variables are not those."""
    nodes = list(ast.walk(statement))
    updated = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    read = {
        node.id
        for node in nodes
        if isinstance(node, ast.Name) and (node in updated or not isinstance(node.ctx, ast.Store))
    }
    try:
        scopes = [symtable.symtable(ast.unparse(statement), "cell", "exec")]
    except (SyntaxError, RecursionError):
        return read
    names = set(scopes[0].get_identifiers())
    for scope in scopes:
        scopes += scope.get_children()
        is_a_class = isinstance(scope, symtable.Class)  # There, `size = size` reads the notebook's.
        names |= {each.get_name() for each in scope.get_symbols() if is_a_class or each.is_global()}
    return names & read


def dependencies(names: Iterable[str], statements: list[Statement]) -> list[Statement]:
    """The statements that these names depend on, as far as reading the code can show."""
    imported = {name for each in statements if each.kind == "import" for name in each.makes}
    wanted, kept = {*names, "*"}, set[int]()
    while True:
        changed = {f"{name}." for name in wanted - imported}  # Calling a module does not change it.
        more = {n for n, each in enumerate(statements) if each.makes & (wanted | changed)} - kept
        if not more:
            return [statements[n] for n in sorted(kept)]
        kept |= more
        wanted |= {name for n in more for name in statements[n].uses}
