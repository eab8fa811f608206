import hourglass as hg
from hourglass import study

H = hg.HOURGLASS


def test_the_learners_learn():
    exam = study.exam(H, 100)
    guessing = study.accuracy(study.Random(0), exam)
    assert study.accuracy(study.Perfect(0), exam) == 1
    assert study.accuracy(study.MonteCarlo(100, seed=0), exam) > 0.9 > 0.5 > guessing
    boxes = study.Matchboxes(H, seed=0).train(10_000)
    assert study.accuracy(boxes, exam) > guessing + 0.15
    assert boxes.beads(H.position("t1"))["T3"] == boxes.beads(H.position("b4"))["B2"]
