"""The two commands that run students' code: `mark` and `tournament`."""

import argparse
import math
import os
import re
import sys
from functools import partial
from pathlib import Path

from hourglass.classroom.terms import Terms
from hourglass.engine.english import clipped
from hourglass.engine.rules.game import Game

WARNING = (
    "This runs students' code with your rights: it can read, change and send anything that"
    " you can.\n"
    "There is no sandbox. If you do not trust the class, use a spare account or a virtual machine."
)
PARTIAL_CREDIT = "half marks for a search that is right but does not prune, or is not the quickest"


def _more_than_nothing(text: str) -> float:
    try:
        number = float(text.replace(",", ""))
    except ValueError:
        number = 0
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"give a number above 0, not {clipped(text)!r}")
    return number


def _count(text: str) -> int:
    return math.ceil(_more_than_nothing(text))


def _lessons(text: str) -> list[int]:
    from hourglass.course.contents import lessons

    known = {str(lesson.number) for lesson in lessons()}
    numbers = [word.lstrip("0") or "0" for word in re.findall(r"[^\s,;]+", text)]
    if not (numbers and known.issuperset(numbers)):
        raise argparse.ArgumentTypeError(
            f'give lessons by number, as "0, 1", not {clipped(text)!r}'
        )
    return list(map(int, numbers))


def add_options(mark: argparse.ArgumentParser, contest: argparse.ArgumentParser) -> None:
    for command in mark, contest:
        command.epilog = WARNING
        command.add_argument("folder", type=as_path, metavar="FOLDER", help="a folder or a ZIP")
        command.add_argument("--out", type=as_path, required=True, help="where the results go")
        command.add_argument(
            "--jobs", type=_count, default=os.cpu_count() or 1, help="how many at once"
        )
        command.add_argument("--yes", action="store_true", help="do not stop to ask first")
    mark.add_argument("--points", action="append", default=[], help='such as "minimax=5, player=2"')
    mark.add_argument(
        "--exercises", type=as_path, action="append", default=[], metavar="FILE.py", help="your own"
    )
    mark.add_argument("--partial-credit", action="store_true", help=PARTIAL_CREDIT)
    mark.add_argument("--secret", type=str.strip, default="", help="draws the project's positions")
    mark.add_argument("--gradebook", type=as_path, metavar="SHEET.csv", help="a sheet to fill in")
    mark.add_argument("--column", help="the assignment in that sheet, or a heading for a new one")
    mark.add_argument("--lessons", type=_lessons, default=[], help='those that count, as "0, 1"')
    mark.add_argument(
        "--student-level", type=_count, metavar="N", help="how deep their folders are"
    )
    mark.add_argument("--seconds", type=_more_than_nothing, default=30, help="for a statement (30)")
    mark.add_argument(
        "--memory", type=_more_than_nothing, default=1000, metavar="MB", help="(1000)"
    )
    contest.add_argument("--game", default="horseshoe", help="horseshoe, or a small game")
    contest.add_argument("--function", help="the name of each bot, if it is not bot or my_player")
    contest.add_argument("--rounds", type=_count, default=2, help="two games each (2)")
    contest.add_argument("--positions", type=_count, default=120, help="to rank them by (120)")
    contest.add_argument("--steps", type=_count, default=500_000, help="for each move (500000)")
    contest.add_argument("--seed", type=int, default=0, help="which positions and games (0)")


def as_path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(
            f"There is no home folder for {clipped(text)}. Give the full path."
        ) from None


def _read_points(texts: list[str]) -> dict[str, float]:
    setting = re.compile(r"(\w+)\s*[=:]\s*(\d*\.?\d+)")
    text = " ".join(texts)
    if rest := setting.sub("", text).strip(" ,;\r\n\t"):
        raise ValueError(
            f'--points is written as "minimax=5, player=2". What is {clipped(rest)!r}?'
        )
    return {name: float(number) for name, number in setting.findall(text)}


def _agreed(options: argparse.Namespace) -> bool:
    print(WARNING, flush=True)
    if options.yes or options.out.exists() or not (sys.stdin and sys.stdin.isatty()):
        return True
    try:
        return input("Go on? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def mark(options: argparse.Namespace) -> None:
    from hourglass.classroom.marking.mark_class import Options, mark_class
    from hourglass.classroom.marking.marker import Limits

    if options.column and not options.gradebook:
        raise ValueError("--column names a column of your gradebook, so add --gradebook SHEET.csv.")
    chosen = Options(
        _read_points(options.points),
        options.exercises,
        Limits(options.seconds, options.memory),
        options.jobs,
        options.lessons,
        options.student_level,
        options.gradebook,
        options.column,
        Terms(options.partial_credit, options.secret),
    )
    try:
        mark_class(options.folder, options.out, chosen, partial(_agreed, options))
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to go on from here.", end="")
        raise


def tournament(options: argparse.Namespace, game: Game) -> None:
    from hourglass.classroom.contest.ranking import Ranking
    from hourglass.classroom.contest.rounds import Contest
    from hourglass.classroom.contest.rules import ContestRules

    rules = ContestRules(
        game, options.rounds, options.steps, options.seed, options.function, options.positions
    )
    contest = Contest(rules, options.jobs)
    if _agreed(options):
        options.out.mkdir(parents=True, exist_ok=True)
        is_inside = options.out.resolve() != options.folder.resolve()
        ranking = Ranking(contest.hold(options.folder, options.out if is_inside else None))
        ranking.write(options.out)
        print(
            f"{ranking!r}\nIn {options.out}: ranking.csv, games.csv and contest.html, with replays."
        )
