"""Breaks right answers mechanically, and sets the checker's verdict beside a plain judge's.

To try them all: python -m tests.checker.mutants [MUTANTS FOR EACH ANSWER] [EXERCISE...]
"""

import ast
import contextlib
import copy
import io
import random
import sys
from collections import Counter
from functools import wraps
from unittest.mock import patch

import hourglass as hg
from tests.checker import plain_judges
from tests.checker.student_programs.corpus import cell, students, verdict_only

MOST_TURNS = 5_000_000  # Of all a mutant's loops, in one call.
OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.USub: ast.UAdd,
}
COMPARISONS = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
WORDS = {"max": "min", "min": "max", "X": "O", "O": "X", "winner": "is_over", "is_over": "winner"}


def _changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _stand_ins(node):
    match node:
        case ast.Compare(ops=[test]):
            yield from (_changed(node, ops=[new()]) for new in COMPARISONS[type(test)])
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=bool() as flag):
            yield ast.Constant(not flag)
        case ast.Constant(value=int() | float() as number):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Constant(value=str() as word) if word in WORDS:
            yield ast.Constant(WORDS[word])
        case ast.Name(id="max" | "min" as word):
            yield _changed(node, id=WORDS[word])
        case ast.Attribute(attr=word) if word in WORDS:
            yield _changed(node, attr=WORDS[word])
        case ast.Call(args=[*others, one, two]):
            yield _changed(node, args=[*others, two, one])
        case ast.Assign() | ast.AugAssign() | ast.If() | ast.Break() | ast.Continue() | ast.Expr():
            yield ast.Pass()
    if type(getattr(node, "op", None)) in OPERATORS:
        yield _changed(node, op=OPERATORS[type(node.op)]())


def mutants_of(student):
    """Each has one change. They come in a shuffled order that is the same every time."""
    tree, found = ast.parse(student.code), []
    for node in ast.walk(tree):
        for new in _stand_ins(node):
            found.append(ast.unparse(copy.deepcopy(tree, {id(node): new})) + "\n")
    random.Random(student.name).shuffle(found)
    return [student._replace(code=code) for code in dict.fromkeys(found) if _loads(student, code)]


def _loads(student, code):
    try:
        _guarded_answer(student._replace(code=code))
    except Exception:
        return False
    return True


def _guarded_answer(student):
    """The answer, made to raise in a loop that does not end."""
    tree, turns = ast.parse(student.code), 0
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.parse("turn_of_a_loop()").body[0])

    def turn_of_a_loop():
        nonlocal turns
        turns += 1
        if turns > MOST_TURNS:
            raise TimeoutError

    names = cell(ast.unparse(tree), cell("") | {"turn_of_a_loop": turn_of_a_loop})
    answer = eval(student.labels["check"], names)

    @wraps(answer)
    def guarded(*arguments):
        nonlocal turns
        turns = 0
        return answer(*arguments)

    return guarded


def _is_right(student):
    """What a table holds depends on the order of the calls, so alpha-beta is judged in two."""
    judge = getattr(plain_judges, student.labels["exercise"])
    with patch.object(plain_judges, "ALL", plain_judges.ALL[::-1]):
        if judge is plain_judges.alphabeta and not judge(_guarded_answer(student)):
            return False
    return bool(judge(_guarded_answer(student)))


def verdicts(student):
    """The checker's, with no search for a repair, and then the plain judge's."""
    with contextlib.redirect_stdout(io.StringIO()), verdict_only():
        passed = student.check().passed
        try:
            return passed, _is_right(student)
        except Exception:
            return passed, False


def right_answers(*exercises):
    names = exercises or [name for name in hg.exercises.__all__ if hasattr(plain_judges, name)]
    return [each for each in students("right_answers") if each.labels["exercise"] in names]


def main(count="1000", *exercises):
    tally = Counter()
    for student in right_answers(*exercises):
        for mutant in mutants_of(student)[: int(count)]:
            passed, is_right = verdicts(mutant)
            tally["right" if is_right else "wrong", "passed" if passed else "failed"] += 1
            if passed != is_right:
                print(f"=== {student.name}: passed={passed}\n{mutant.code}", flush=True)
    print(dict(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
