"""Lesson 11: playouts, UCB1, the steps of the tree search, and its blind spot."""

import random
from fractions import Fraction
from functools import partial
from math import inf, log, log2, log10, sqrt
from typing import Any

from hourglass.checker.comparing import Case, Function, compare, shown
from hourglass.checker.result import Wrong
from hourglass.checker.student_function import StudentFunction
from hourglass.checker.typed_answers import as_position
from hourglass.course.lesson import Lesson
from hourglass.engine.arguments import as_real
from hourglass.engine.counting.random_odds import random_play
from hourglass.engine.english import listing, quoted
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position, other
from hourglass.engine.search.solve import analyse, sound_moves
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.chance import seeded
from hourglass.study.search_node import Node

LESSON = Lesson(
    11,
    "Monte Carlo tree search",
    notebook="11_monte_carlo.ipynb",
    length="90 minutes",
    notes={
        "Timing": (
            "15 on playouts, 15 on the bandit, 35 on the three steps, 25 on the tree and the traps."
        ),
        "Ask": '"This node\'s average is 0.8. Good for whom?"',
        "Wrong answers": (
            "rewarding the side to move makes each player pick its worst move. A score of 0 for"
            ' an unvisited child treats "unknown" as "bad".'
        ),
        "Stretch": "make the playouts take wins and block. Which traps are left?",
    },
)

PLAYOUTS = 600
# Five standard errors at the least, so luck fails a right answer under once in a million checks.
LUCK = 5 * 0.5 / sqrt(PLAYOUTS)
# Good for X, who is to move; good for O, who is to move; and mostly drawn.
PLAYOUT_BOARDS = "t1 t2 t3 t4 w2 b4", "t1 t2 t3 w2 t4", "t1 t2 t3 t4 b2 b3"
HUGE = 1000  # No visited child's score comes near this, so it serves as infinity.
SEARCH_DEPTH = 4


def _expected(position: Position, player: str) -> Fraction:
    """The player's average reward over all playouts."""
    chances = random_play(position)
    return chances[player] + chances["draw"] / 2


@LESSON.exercise(
    "Start a total at 0. Each time round a loop, add the reward from one more playout.",
    "That is reward(playout(position).winner, position.turn). At the end, divide by playouts.",
    solution="""
    import random


    def playout(position):
        while not position.is_over:
            position = position.play(random.choice(position.legal_moves))
        return position


    def reward(winner, player):
        return 0.5 if winner is None else int(winner == player)


    def average(position, playouts):
        total = 0
        for _ in range(playouts):
            total += reward(playout(position).winner, position.turn)
        return total / playouts
    """,
)
def flat_playouts(answer: Any) -> str:
    student, got = StudentFunction(answer, forbidden=SOLVER), list[float]()
    boards = [HOURGLASS.position(moves) for moves in PLAYOUT_BOARDS]
    for position in boards:
        with seeded():
            given = student.ask("On this board", position, position, PLAYOUTS)
        number = as_real(given)
        if number is None:
            raise Wrong(f"Your function gives {quoted(given)}, but it should give a number.")
        got.append(float(number))

    def fits(expected: Function, scale: int = 1) -> bool:
        return all(abs(n / scale - expected(p)) <= LUCK for n, p in zip(got, boards, strict=True))

    def right(position: Position) -> Fraction:
        return _expected(position, position.turn)

    slips = {
        "wrong side": (fits(lambda p: 1 - right(p)), "It scores for the side that has just moved."),
        "one side": (
            fits(lambda p: _expected(p, "X")) or fits(lambda p: _expected(p, "O")),
            "It scores for the same player, whoever is to move.",
        ),
        "no draws": (fits(lambda p: random_play(p)[p.turn]), "A draw should count as a half."),
        "total": (fits(right, PLAYOUTS), "That is the total. Divide it by the playouts."),
        "one playout": (set(got) <= {0, 0.5, 1}, "Is the same playout used every time?"),
    }
    for number, position in zip(got, boards, strict=True):
        if not abs(number - right(position)) <= LUCK:
            slip = next((name for name, (is_it, _) in slips.items() if is_it), None)
            said = (
                f"With {PLAYOUTS} playouts from this board, your function gives {shown(number)}."
                f" The exact average for {position.turn} is {float(right(position)):.2f}, and luck"
                f" cannot explain the gap. {slips[slip][1] if slip else ''}"
            )
            raise Wrong(said.strip(), position, slip)
    return f"It is within luck of the exact average on all {len(boards)} boards tried."


def _ucb(total: float, visits: int, parent_visits: int, c: float, slip: str = "") -> float:
    if visits == 0 and slip != "no visits":
        return 0 if slip == "never tried" else inf
    average = total if slip == "total" else total / visits
    logarithm = {"log 10": log10, "log 2": log2, "no log": float}.get(slip, log)
    doubt = logarithm(parent_visits) / visits
    bonuses = {
        "no bonus": 0,
        "no root": c * doubt,
        "no c": sqrt(doubt),
        "c inside": sqrt(c * doubt),
        "swapped": c * sqrt(log(visits) / parent_visits),
        "root of the log": c * sqrt(logarithm(parent_visits)) / visits,
        "minus": -c * sqrt(doubt),
    }
    return average + bonuses.get(slip, c * sqrt(doubt))


def _scored(arguments: tuple[float, int, int, float], function: Function) -> object:
    score = function(*arguments)
    return inf if (as_real(score) or 0) >= HUGE else score


_UCB = """
    from math import inf, log, sqrt


    def ucb(total, visits, parent_visits, c=1.4):
        if visits == 0:
            return inf
        return total / visits + c * sqrt(log(parent_visits) / visits)
"""


@LESSON.exercise(
    "Deal with visits == 0 first. What score makes sure that this arm is picked next?",
    "Otherwise it is total / visits + c * sqrt(log(parent_visits) / visits).",
    solution=_UCB,
)
def ucb(answer: Any) -> str:
    natural = "UCB1 uses the natural logarithm, math.log."
    slips = {
        "no visits": "An arm with no visits has no average. Give it infinity, so that it is tried.",
        "never tried": "An unvisited arm that scores 0 may never be tried. Give it infinity.",
        "total": "The first term is the average: divide the total by the visits.",
        "log 10": natural,
        "log 2": natural,
        "no log": "The logarithm is missing, so the bonus grows too fast.",
        "no bonus": "That is the average alone, with no bonus for doubt.",
        "no root": "The square root is missing.",
        "no c": "It leaves out c.",
        "c inside": "c goes outside the square root.",
        "swapped": "It has visits and parent_visits the wrong way round.",
        "root of the log": "The division by visits goes inside the square root.",
        "minus": "The bonus is added. Doubt is a reason to look, and not a reason to stay away.",
    }
    given = [(3.0, 4, 10, 1.4), (0.5, 1, 2, 1.4), (20.0, 50, 900, 0.5), (0.0, 0, 7, 1.4)]
    where = "With total={}, visits={}, parent_visits={} and c={}"
    compare(answer, _ucb, slips, [Case(where.format(*g), partial(_scored, g)) for g in given])
    return "An arm scores well for a good average, or for being little known."


def _select(root: Node, slip: str = "", c: float = 1.4) -> list[Node]:
    path = [root]
    while path[-1].children:
        node = path[-1]
        if len(node.children) < len(node.position.legal_moves) and slip != "never tried":
            break

        def score(child: Node, node: Node = node) -> float:
            total = child.visits - child.total if slip == "wrong side" else child.total
            parent = root if slip == "root's visits" else node
            plain = {"greedy": child.total / child.visits, "most visits": child.visits}
            return plain.get(slip, _ucb(total, child.visits, parent.visits, c))

        path.append((min if slip == "least" else max)(node.children.values(), key=score))
        if slip == "one level":
            break
    return path[1:] if slip == "no root" else path


def _grown(seed: int) -> Node:
    """A tree with made-up results."""
    rng, root = random.Random(seed), Node(HOURGLASS.position("t1 t2 t3 t4 w2 b1"))
    for _ in range(2 + 3 * seed):
        path = _select(root)
        position = path[-1].position
        if untried := [m for m in position.legal_moves if m not in path[-1].children]:
            move = rng.choice(untried)
            path.append(path[-1].children.setdefault(move, Node(position.play(move))))
        luck = rng.random()
        for node in path:
            node.visits += 1
            node.total += luck if node.mover == "X" else 1 - luck
    return root


def _selected(seed: int, function: Function) -> object:
    root = _grown(seed)
    path = function(root)
    if not (isinstance(path, list | tuple) and all(isinstance(node, Node) for node in path)):
        return f"{quoted(path)}, which is not a list of nodes"
    names = ["root" if node is root else node.position.moves[-1] for node in path]
    return f"the path {' → '.join(names) or 'with no nodes'}"


@LESSON.exercise(
    "Keep going while the last node on the path is unfinished, and has a child for every move.",
    "The next node is max(node.children.values(), key=...), by ucb with node.visits as the parent.",
    solution=f"""{_UCB}

    def select(root):
        node, path = root, [root]
        while node.children and len(node.children) == len(node.position.legal_moves):
            above = node.visits
            node = max(node.children.values(), key=lambda c: ucb(c.total, c.visits, above))
            path.append(node)
        return path
    """,
)
def selection(answer: Any) -> str:
    slips = {
        "never tried": (
            "It goes on past a node that has an untried move, so that move is never tried."
        ),
        "one level": "It stops after one step. Keep going while every move has a child.",
        "no root": "The path should begin with the root, or the root's visits are never counted.",
        "greedy": "It follows the best average, with no bonus for doubt.",
        "most visits": "It follows the most visits. That is for the final choice of a move.",
        "least": "It picks the lowest score. A child's total is already for the player choosing.",
        "wrong side": "It flips the totals, which are already for the player choosing.",
        "root's visits": "The parent's visits are those of the node above, and not the root's.",
    }
    # Only trees in which 1.4 and the square root of 2 agree, since either is a fair c.
    seeds = [
        n for n in range(40) if _selected(n, _select) == _selected(n, partial(_select, c=2**0.5))
    ]

    def where(root: Node) -> str:
        children = ", ".join(f"{m} {c.total:.1f}/{c.visits}" for m, c in root.children.items())
        return f"In a tree from this board, whose children have the totals/visits {children}"

    cases = [Case(where(_grown(n)), partial(_selected, n), _grown(n).position) for n in seeds]
    compare(
        answer,
        _select,
        slips,
        cases,
        tell=lambda got, right: f"your function gives {got}. It should give {right}.",
    )
    return f"It picks the right path in all {len(cases)} trees tried."


def _fault_in_expansion(node: Node, before: dict[str, Node], child: object) -> tuple[str, str]:
    """The name of what is wrong and the words for it, or two empty strings."""
    added = [move for move in node.children if move not in before]
    if node.position.is_over:
        is_right = child is node and not added
        return (
            ("", "") if is_right else ("finished", "should give back the node itself: it is over")
        )
    if any(node.children.get(move) is not before[move] for move in before):
        return "replaced", "replaces a child that was already there, and so loses its results"
    if len(added) != 1:
        return "not one", f"adds {len(added)} children to node.children. It should add just one"
    move, new = added[0], node.children[added[0]]
    if move not in node.position.legal_moves:
        return "key", f"files the child under {quoted(move)}. The key should be its move"
    if not isinstance(new, Node) or new.position != node.position.play(move):
        return "position", f"should store a Node of the position after {move}"
    if new.visits or new.total:
        return "counted", "counts a visit already. Backing up will do that"
    if child is not new:
        return "not returned", f"gives back {quoted(child)}. It should give the new child"
    return "", ""


@LESSON.exercise(
    "List the legal moves that are not in node.children. If there are none, return the node.",
    "Pick one, store Node(node.position.play(move)) in node.children[move], and return it.",
    solution="""
    import random


    def expand(node):
        untried = [move for move in node.position.legal_moves if move not in node.children]
        if not untried:
            return node
        move = random.choice(untried)
        node.children[move] = hg.study.Node(node.position.play(move))
        return node.children[move]
    """,
)
def expansion(answer: Any) -> str:
    student = StudentFunction(answer, forbidden=SOLVER)
    for moves in "t1 t2 t3 t4 w2 b1", "", "t1 b1 t2 b2 t3", "t1 t3 t2 w2 b1 b2 w3 b4 b3 t4":
        node = Node(HOURGLASS.position(moves))
        for tried in range(len(node.position.legal_moves) or 1):
            where, before = f"On this board, with {tried} of its moves tried", dict(node.children)
            with seeded():
                child = student.ask(where, node.position, node)
            mistake, words = _fault_in_expansion(node, before, child)
            if mistake:
                raise Wrong(f"{where}, your function {words}.", node.position, mistake)
    return "It adds one new child at a time, until every move has one."


def _back_up(path: list[Node], winner: str | None, slip: str = "") -> None:
    for node in {"no root": path[1:], "leaf only": path[-1:]}.get(slip, path):
        sides = {"wrong side": other(node.mover), "X": "X", "root's side": path[0].position.turn}
        side = (sides | {"leaf's side": path[-1].mover}).get(slip, node.mover)
        reward = (0 if slip == "no draws" else 0.5) if winner is None else float(winner == side)
        node.visits += slip != "no visits"
        node.total = reward if slip == "overwritten" else node.total + reward


def _backed_up(moves: str, winner: str | None, function: Function) -> object:
    played = moves.split()
    path = [
        Node(HOURGLASS.position(played[:ply])) for ply in range(len(played) - 2, len(played) + 1)
    ]
    for node in path:
        node.visits, node.total = 10, 4.0
    function(list(path), winner)
    return [(node.mover, node.total, node.visits) for node in path]


@LESSON.exercise(
    "Every node on the path gets one more visit, and one more reward.",
    "Whose reward? node.total is for node.mover, so add reward(winner, node.mover).",
    solution="""
    def reward(winner, player):
        return 0.5 if winner is None else int(winner == player)


    def back_up(path, winner):
        for node in path:
            node.visits += 1
            node.total += reward(winner, node.mover)
    """,
)
def backing_up(answer: Any) -> str:
    one_side = "It gives every node the same player's reward. The side changes at each level."
    slips = {
        "wrong side": (
            "It rewards the side to move. A node's total is for the player who moved there."
        ),
        **dict.fromkeys(["X", "root's side", "leaf's side"], one_side),
        "no root": "It leaves out the root, whose visits UCB1 needs.",
        "leaf only": "It updates only the last node. The whole path should learn of the result.",
        "no visits": "It does not count the visit.",
        "no draws": "A draw should count as a half.",
        "overwritten": "It replaces the total, and should add to it.",
    }
    where = "On a path of three nodes that each have total 4 and 10 visits, with the winner {}"
    cases = [
        Case(where.format(winner), partial(_backed_up, moves, winner))
        for winner in ("X", "O", None)
        for moves in ("t1 w2 t2", "t1 w2 t2 t3")
    ]

    def tell(got: Any, right: Any) -> str:
        def told(path: Any) -> str:
            return ", ".join(f"{shown(total)}/{shown(visits)}" for _, total, visits in path)

        return (
            f"your function leaves the totals/visits {told(got)}. Their movers are"
            f" {listing(mover for mover, _, _ in right)}, so they should be {told(right)}."
        )

    compare(answer, _back_up, slips, cases, tell=tell)
    return "Each node is rewarded for the player who chose it."


def _choices(answer: Any) -> tuple[Position, list[str], list[str]]:
    """A position, the favourites of endless flat playouts, and those of a short search."""
    position = as_position(HOURGLASS, answer)
    if position.is_over:
        raise Wrong("That game is over, so there is no move to choose.", position)
    averages = {m: _expected(position.play(m), position.turn) for m in position.legal_moves}
    seen = {
        move: verdict.value if (verdict.plies or inf) <= SEARCH_DEPTH else 0
        for move, verdict in analyse(position).items()
    }
    return (
        position,
        [move for move in averages if averages[move] == max(averages.values())],
        [move for move in seen if seen[move] == max(seen.values())],
    )


def _wrong_among(moves: list[str], position: Position) -> list[str]:
    return [move for move in moves if move not in sound_moves(position)]


@LESSON.exercise(
    "Loop over early, and print a position if favourite(position) is not among its sound moves.",
    "Keep only those in which every move of looks_best(position) is sound.",
    solution='trap = hg.HOURGLASS.position("b1 w2 t2 b3")',
)
def playout_trap(answer: Any) -> str:
    position, favourites, searched = _choices(answer)
    if right := [move for move in favourites if move in sound_moves(position)]:
        raise Wrong(
            f"With endless playouts, {right[0]} has the best average here, and it is a right move."
            " If yours chose another, that was luck.",
            position,
        )
    if wrong := _wrong_among(searched, position):
        raise Wrong(
            f"The playouts go wrong here, but the search might play {wrong[0]} too.", position
        )
    return (
        f"Even endless playouts choose {favourites[0]}, a {analyse(position)[favourites[0]]}. The"
        f" search plays {listing(searched, 'or')}."
    )


@LESSON.exercise(
    "Look early in the game, where a mistake takes more than four plies to punish.",
    "Keep a position if favourite(position) is sound, but some move of"
    " looks_best(position) is not.",
    solution='blind_spot = hg.HOURGLASS.position("b1 t4")',
)
def search_blind_spot(answer: Any) -> str:
    position, favourites, searched = _choices(answer)
    if wrong := _wrong_among(favourites, position):
        raise Wrong(
            f"With endless playouts, {wrong[0]} has the best average here, and it is a mistake."
            " If yours chose another, that was luck.",
            position,
        )
    if not (wrong := _wrong_among(searched, position)):
        raise Wrong("Every move that the search likes here is right.", position)
    return (
        f"The search sees nothing wrong with {wrong[0]}, a {analyse(position)[wrong[0]]}. The"
        f" playouts choose {favourites[0]}, which is right."
    )
