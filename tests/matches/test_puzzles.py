import pytest

import hourglass as hg
from hourglass import study


@pytest.mark.parametrize(
    "game", [hg.HOURGLASS, hg.HORSESHOE, hg.QUBIC, hg.HOURGLASS.variant(misere=True)], ids=repr
)
def test_puzzles_have_the_answers_that_they_claim(game):
    puzzles = study.puzzles(game, 6, seed=1)
    assert puzzles == study.puzzles(game, 6, seed=1) and len({p.position for p in puzzles}) == 6
    assert {p.kind for p in puzzles} == ({"best"} if game.misere else {"find", "stop"})
    for kind, position, answers in puzzles:
        if kind == "find":
            assert answers == study.forks(position) and hg.solve(position) == (1, 3)
        elif len(game.cells) == 10:
            assert answers == study.sound_moves(position) != position.legal_moves
        else:
            assert not any(study.winning_forks(position.play(move)) for move in answers)
            assert any(study.winning_forks(position.play(move)) for move in position.legal_moves)


def test_win_puzzles_grow_a_move_at_a_time():
    puzzles = study.puzzles(hg.HORSESHOE, 5, seed=0, win_in=3)
    for plies, puzzle in zip(range(3, 12, 2), puzzles, strict=True):
        verdicts = hg.analyse(puzzle.position)
        assert puzzle.task == f"Win in {plies} plies."
        assert puzzle.answers == tuple(move for move in verdicts if verdicts[move] == (1, plies))
        for move in verdicts.keys() - set(puzzle.answers):
            assert ("more slowly" in puzzle.explain(move)) == (verdicts[move].value > 0)
    lengths = [hg.solve(p.position).plies for p in study.puzzles(hg.HOURGLASS, 5, seed=0, win_in=3)]
    assert lengths[:2] == [3, 5] and lengths == sorted(lengths)
    with pytest.raises(ValueError, match="so it is odd, such as 5"):
        study.puzzles(hg.HORSESHOE, win_in=4)
