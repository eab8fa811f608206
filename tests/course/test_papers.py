"""Each drawn question is worked out again here, plainly, from only what the student is shown."""

import re
from collections import Counter
from fractions import Fraction
from math import inf, log, sqrt

import pytest

import hourglass as hg
from hourglass.course.lesson_16_questions import LESSON
from hourglass.course.own_questions.paper import check_answer, drawn_for, marked_answer
from hourglass.figures.handout_page import MARGIN, Page
from tests.classroom.hand_in import SET_UP, marks_in, notebook, write

NAMES = "own_back_up", "own_cuts", "own_fork", "own_expectimax", "own_ucb", "own_update"
PAPERS = [hg.paper("week 3", student) for student in range(60)]


def alpha_beta(node, seen, alpha=-inf, beta=inf, is_max=True):
    if not isinstance(node, list):
        seen.append(node)
        return node
    for child in node:
        value = alpha_beta(child, seen, alpha, beta, not is_max)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if is_max else beta


def worked_out(paper):
    tree, cut_tree, board, dice, children, guesses = (
        drawn_for(paper, n).subject for n in range(1, 7)
    )
    sides = [min(map(max, side)) for side in tree.nodes[()]]
    alpha_beta(cut_tree.nodes[()], seen := [])
    leaves = [leaf for side in cut_tree.nodes[()] for pair in side for leaf in pair]
    (fork,) = [
        move
        for move in board.legal_moves
        if all(hg.study.wins(board.play(move).play(m)) for m in board.play(move).legal_moves)
    ]
    assert all(sum(Fraction(str(c)) for m, c, _ in dice if m == move) == 1 for move in "AB")
    parent = sum(visits for *_, visits in children)
    score, child = max((t / n + 1.4 * sqrt(log(parent) / n), c) for c, t, n in children)
    rate = float(re.search(r"rate of (\d\.\d)", drawn_for(paper, 6).text)[1])
    (_, old), (_, later) = guesses
    return [
        [*sides, max(sides)],
        [leaf for leaf in leaves if leaf not in seen],
        fork,
        max(sum(chance * points for m, chance, points in dice if m == move) for move in "AB"),
        f"{child} {score:.2f}",
        (1 - rate) * old - rate * later,
    ]


def test_the_plain_answers_and_the_keys_get_full_marks():
    for paper in PAPERS:
        answers = worked_out(paper)
        assert 2 <= len(answers[1]) <= 4
        for number, answer in enumerate(answers, 1):
            assert marked_answer(paper, number, answer).score == 1
            assert marked_answer(paper, number, drawn_for(paper, number).answer).score == 1


@pytest.mark.parametrize("number", range(1, 7))
def test_a_neighbours_answer_seldom_earns_much(number):
    def copied(paper, neighbour):
        practice = hg.paper(f"practice {paper.student}")
        answer = drawn_for(hg.paper(f"practice {neighbour.student}"), number).answer
        return getattr(hg.exercises, NAMES[number - 1]).check(answer, paper=practice).score

    assert sum(map(copied, PAPERS, PAPERS[1:])) / len(PAPERS) < 0.25


def test_a_code_and_an_id_are_taken_as_meant():
    for code, student in (" Week-3 ", "A 123"), ("WEEK3", "a123"), ("ｗｅｅｋ ３", "a_123\n"):
        assert worked_out(hg.paper(code, student)) == worked_out(hg.paper("week 3", "a123"))
    for code, student, said in (
        ("week 3", " ", "your id"),
        ("", "a", "code"),
        ("x" * 999, 1, "short"),
    ):
        with pytest.raises(ValueError, match=said):
            hg.paper(code, student)


def test_answers_are_taken_as_typed_and_parts_earn_parts():
    paper = hg.paper()
    (a, b, top), skipped, fork, _, choice, _ = worked_out(paper)
    child, score = choice.split()
    read = next(n for n in drawn_for(paper, 2).subject.nodes.values() if isinstance(n, int))
    for number, answer, earned in [
        (1, f"A = {a}, B = {b} and top = {top}", 1),
        (1, (float(a), str(b), 99), 2 / 3),
        (2, ";".join(map(str, skipped[::-1])), 1),
        (2, {*skipped, read}, 2 / 3),
        (2, skipped[0], 1 / 3),
        (2, "none", 0),
        (3, f" {fork.lower()} ", 1),
        (5, f"{child.lower()}: {score.replace('.', ',')}", 1),
        (5, (child, float(score)), 1),
        (5, child, 1 / 2),
    ]:
        assert check_answer(paper, number, answer).score == pytest.approx(earned), answer


@pytest.mark.parametrize(
    ("number", "answer", "read_back"),
    [
        (1, [10, 18, 18], "A is 10, B is 18, the top is 18."),
        (1, "top=18, A=10, B=17", "A is 10, B is 17, the top is 18."),
        (1, {"B": 17, "top": 18, "A": 10}, "A is 10, B is 17, the top is 18."),
        (1, [10, ..., "18"], "A is 10, B is not given, the top is 18."),
        (1, "12-18-18", None),
        (1, "A=10, A=12, top=18", None),
        (1, {10, 17, 18}, None),
        (2, "none", "the list of skipped leaves is none."),
        (2, "4-17", None),
        (4, "15,600", "the value is 15.6."),
        (4, "B-15.6", None),
        (4, "15 6", None),
        (5, ["b", "1,43"], "the child is B, its score is 1.43."),
        (5, [..., 1.43], "the child is not given, its score is 1.43."),
        (5, "B-1.43", None),
        (5, ["E", 1.43], None),
        (6, "−0,125", "the new guess is -0.125."),
        (6, 0, "the new guess is 0."),
    ],
)
def test_an_answer_is_read_back_or_is_refused(number, answer, read_back):
    said = check_answer(PAPERS[0], number, answer).message
    assert said.startswith(f"Recorded: {read_back}") if read_back else "not recorded" in said


def test_an_answer_that_is_not_clear_is_left_to_the_teacher(tmp_path, run):
    check = "hg.exercises.own_ucb.check('B-1.43', paper=hg.paper('week 3', 'ann'))"
    write(tmp_path, {"in/Ann/q.ipynb": notebook(SET_UP, check), "sheet.csv": "Name\nAnn"})
    sheet, out = tmp_path / "sheet.csv", tmp_path / "out"
    _, said = run("mark", tmp_path / "in", "--out", out, "--gradebook", sheet)
    assert "Ann has an answer to One UCB1 choice" in said
    assert (out / "gradebook.csv").read_text().split()[-1] == "Ann,"
    assert "is not clear: 'B-1.43'" in marks_in(out)["Ann"]["notes"]


def test_the_teacher_is_told_of_an_answer_that_names_no_paper(tmp_path, run):
    write(tmp_path, {"in/Ann/q.ipynb": notebook(SET_UP, "hg.exercises.own_ucb.check(['B', 1])")})
    run("mark", tmp_path / "in", "--out", tmp_path / "out")
    assert "names no paper: own_ucb." in marks_in(tmp_path / "out")["Ann"]["notes"]


def test_a_paper_to_be_marked_gives_nothing_away():
    paper = PAPERS[0]
    right = worked_out(paper)[3]
    results = [hg.exercises.own_expectimax.check(each, paper=paper) for each in (right, 99)]
    assert [(bool(r), r.score, r.mistake) for r in results] == [(False, 0, "recorded")] * 2
    assert "An expectimax value: answered" in str(hg.progress(16))
    assert "should be a number" in str(hg.exercises.own_expectimax.check("lots", paper=paper))


def test_marking_takes_the_last_answer_on_a_paper_with_a_code(tmp_path, run):
    def work(code, student, *more):
        answers = worked_out(hg.paper(code, student))
        checks = [
            f"hg.exercises.{name}.check({answer!r}, paper=paper)"
            for name, answer in zip(NAMES, answers, strict=True)
        ]
        return notebook(SET_UP, f"paper = hg.paper({code!r}, {student!r})", *checks, *more)

    practises_after = "hg.exercises.own_update.check(9, paper=hg.paper())"
    files = {
        "in/Ann/q.ipynb": work("week 3", "ann", practises_after),
        "in/Bob/q.ipynb": work("week 3", "bob", "hg.exercises.own_update.check(9, paper=paper)"),
        "in/Cy/q.ipynb": work("practice 1", "cy"),
        "in/Di/q.ipynb": work("Week 3", "Ann"),
        "in/Ed/q.ipynb": work("week 4", "ed"),
    }
    assert run("mark", write(tmp_path, files) / "in", "--out", tmp_path / "out")[0] == 0
    marks = marks_in(tmp_path / "out")
    assert [row["total"] for row in marks.values()] == ["6", "5", "0", "6", "6"]
    assert marks["Bob"]["notes"] == "" and "practice paper" in marks["Cy"]["notes"]
    assert "same questions as Di" in marks["Ann"]["notes"] and "week4" in marks["Ed"]["notes"]
    assert "so the target is" in (tmp_path / "out/feedback/Bob.html").read_text()


def test_no_rule_of_thumb_answers_the_cuts_or_the_ucb_choice():
    places, fewest = Counter(), 0
    for student in range(60):
        cuts, ucb = (drawn_for(hg.paper("plum", student + 1), number) for number in (2, 5))
        leaves = [leaf for side in cuts.subject.nodes[()] for pair in side for leaf in pair]
        places[tuple(leaves.index(int(leaf)) for leaf in cuts.answer.split(", "))] += 1
        fewest += min(ucb.subject.rows, key=lambda row: row[2])[0] == ucb.answer[0]
    assert max(places.values()) <= 15 and fewest <= 30


def test_a_letter_may_touch_its_number():
    paper = hg.paper("practice 3")
    assert marked_answer(paper, 5, drawn_for(paper, 5).answer.replace(" ", "").lower())
    assert marked_answer(paper, 4, f"B {drawn_for(paper, 4).answer}")


@pytest.mark.parametrize("sheet", LESSON.worksheets, ids=lambda sheet: sheet.title)
def test_the_printed_test_and_its_key_fit_the_shorter_paper(sheet):
    for is_key in False, True:
        sheet.fill(page := Page("letter", "", seed=1, is_key=is_key))
        assert page.used < page.height - MARGIN / 2
