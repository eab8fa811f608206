"""Keeps an edited program from working out a vast number in one step, which no limit could stop.

An edit can make a tower of powers, as when `score += 10 ** marks` becomes `score += 10 ** score`.
"""

import ast
from copy import deepcopy
from typing import Any

MOST_BITS = 100_000


def _power(base: Any, exponent: Any, modulus: Any = None) -> Any:
    is_whole = isinstance(base, int) and isinstance(exponent, int) and modulus is None
    if is_whole and abs(base) > 1 and base.bit_length() * exponent > MOST_BITS:
        raise OverflowError("The number is too big.")
    return pow(base, exponent, modulus)


def _shift(number: Any, places: Any) -> Any:
    if isinstance(places, int) and places > MOST_BITS:
        raise OverflowError("The number is too big.")
    return number << places


GUARDS = {"pow": _power, "_guarded_power": _power, "_guarded_shift": _shift}
_GUARD_FOR = {ast.Pow: "_guarded_power", ast.LShift: "_guarded_shift"}


class _Guarder(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if type(node.op) not in _GUARD_FOR:
            return node
        guard = ast.Name(_GUARD_FOR[type(node.op)], ast.Load())
        return ast.copy_location(ast.Call(guard, [node.left, node.right], []), node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if type(node.op) not in _GUARD_FOR:
            return self.generic_visit(node)
        old_value = deepcopy(node.target)
        old_value.ctx = ast.Load()
        new_value = ast.copy_location(ast.BinOp(old_value, node.op, node.value), node)
        return ast.copy_location(ast.Assign([node.target], self.visit(new_value)), node)


def needs_guards(text: str) -> bool:
    return "**" in text or "<<" in text


def with_guards(tree: ast.AST) -> Any:
    """A copy of the tree, in which each `**` and `<<` is a call of one of the `GUARDS`."""
    return ast.fix_missing_locations(_Guarder().visit(deepcopy(tree)))
