"""Changes that switch off a search's table or its pruning. They show where to look, no more."""

import ast
from collections.abc import Callable

from hourglass.checker.edits.scope import Loop, Scope, scopes
from hourglass.checker.programs.program import Program
from hourglass.checker.programs.source import Change

Switch = list[tuple[int, Change]]  # Each change, with its line.


def table_keys(scope: Scope) -> dict[str, list[ast.expr]]:
    """The keys with which this function both looks in a table and reads or fills it."""
    looked_in: dict[str, list[ast.expr]] = {}
    for node in scope.nodes:
        match node:
            case ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[table]):
                looked_in.setdefault(scope.text(table), []).append(key)
            case ast.Call(func=ast.Attribute(value=table, attr="get"), args=[key, *_]):
                looked_in.setdefault(scope.text(table), []).append(key)
    tables = {}
    for name, keys in looked_in.items():
        entries = [each for each in scope.every(ast.Subscript) if scope.text(each.value) == name]
        is_filled = any(isinstance(entry.ctx, ast.Store) for entry in entries)
        if is_filled and {scope.text(e.slice) for e in entries} <= set(map(scope.text, keys)):
            tables[name] = keys + [entry.slice for entry in entries]
    return tables


def table_off(scope: Scope) -> Switch:
    """Makes every look in a table find nothing."""
    tables, found = table_keys(scope), Switch()
    for node in scope.nodes:
        match node:
            case ast.Compare(ops=[test], comparators=[table]) if scope.text(table) in tables:
                missed = str(isinstance(test, ast.NotIn))
                found.append((node.lineno, scope.piece.replace(node, missed)))
            case ast.Call(func=ast.Attribute(value=table, attr="get")):
                if scope.text(table) in tables:
                    found.append((node.lineno, scope.piece.replace(table, "{}")))
    return found


def pruning_off(scope: Scope) -> Switch:
    """Makes every test that leaves a loop on comparing two scores come out false."""
    found = Switch()
    for node in scope.every(ast.If):
        match node:
            case ast.If(
                test=ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]) as test,
                body=[*_, ast.Break() | ast.Return()],
            ) if any(isinstance(each, Loop) for each in scope.above(node)):
                found.append((node.lineno, scope.piece.replace(test, "False")))
    return found


def switched_off(program: Program, switch: Callable[[Scope], Switch]) -> Program:
    """The program without its tables, or without its pruning. Itself, if it has none."""
    changes: dict[int, list[Change]] = {}
    for place, scope in scopes(program):
        changes.setdefault(place, []).extend(change for _, change in switch(scope))
    for place in filter(changes.get, changes):
        program = program.changed(place, changes[place])
    return program
