import signal
import subprocess
import sys

import pytest

import hourglass as hg
from hourglass.matches.match import Match
from hourglass.matches.typed_commands import run_command
from tests.brute import FORK_GAME


def test_play_uses_the_boards_words(run):
    code, said = run(
        "play",
        "--two-people",
        typed="\ufefft2\r\n\r\n" + "\r\n".join([*FORK_GAME.split(), "s", "quit", "new"]),
    )
    match = Match(hg.HOURGLASS, None)
    for line in "t2", *FORK_GAME.split(), "s":
        run_command(match, line)
        assert match.message in said
    assert code == 0 and "\x1b" not in said and "New game" not in said


@pytest.mark.parametrize("name", ["hourglass", "Horseshoe", "tic tac toe", "CUBE", "qubic"])
def test_play_every_game(run, name):
    code, said = run("play", name, "--you", "o", "--seed", 1, typed="status")
    assert code == 0 and "Medium played" in said and "X has" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_play_a_drawing(run, tmp_path, encoding):
    path = tmp_path / "mine.txt"
    path.write_bytes("#\u00a0#\u00a0#\r\nmisère: yes".encode(encoding))
    assert "3 in a row loses" in run("play", path)[1]


def test_a_path_is_a_file_even_with_a_catalogue_name(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cube").write_text("####\nin a row: 4")
    assert "4 in a row" in run("play", "./cube")[1] and "3 in a row" in run("play", "cube")[1]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["chess"], "Choose hourglass, horseshoe"),
        (["--level", "x"], "easy, medium or hard"),
        (["--moves", "t1 t1"], "Move 2"),
        (["--you", "z"], '"X" or "O"'),
    ],
)
def test_play_refuses(run, words, why):
    code, said = run("play", *words)
    assert code == 2 and why in said


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a POSIX signal.")
def test_ctrl_c_is_quiet():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "hourglass", "play"], preexec_fn=listen, **pipes
    ) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 0 and game.stderr.read() == b""


def test_a_mistyped_option_is_named(run, tmp_path):
    for words, fault in [
        ([tmp_path / "a", "--students"], "no option --students. Did you mean --student?"),
        ([tmp_path / "a", "--port=1", "--copy-only"], "--port=1 is not one of"),
        (["~nobody-at-all/a", "--copy-only"], "no home folder"),
    ]:
        code, said = run("lab", *words)
        assert code == 2 and fault in said and not (tmp_path / "a").exists()
