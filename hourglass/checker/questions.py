"""The three kinds of question, and the word that each has for a reader's guess."""

import re
from collections.abc import Callable, Mapping, Sequence
from math import isclose
from typing import NamedTuple

from hourglass.checker.result import Wrong
from hourglass.checker.typed_answers import as_number
from hourglass.engine.rules.position import Position
from hourglass.english import listing

NO = "That is not right."
NEAR = 0.15  # A guess within this share of a large answer is close.
FAR = 3  # Beyond this ratio, it says how many times out the guess was.
FIGURES_KEPT = range(2, 10)  # A guess at a fraction may be rounded to this many.
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 10**6, "m": 10**6}
SCALES |= {"billion": 10**9, "bn": 10**9}
SHARES = {"none": "0", "half": "1/2", "all": "1/1"}


class Question(NamedTuple):
    """It is answered by one of `choices`, by a cell of `board`, or with neither by a number.

    `react` gives a word on a guess, or raises ValueError if it cannot be read.
    """

    text: str
    answer: str
    react: Callable[[str], str]
    choices: Sequence[str] = ()
    board: Position | None = None
    is_a_move: bool = True


def choice(text: str, words: Mapping[str, str], right: str) -> Question:
    """`words` has something to say about each choice. That for the right one explains it."""
    answer = f"The answer: {right}. {words[right]}"

    def react(guess: str) -> str:
        if guess not in words:
            raise ValueError(f"Choose {listing(words, 'or')}.")
        if guess == right:
            return f"You said: {guess}. That is right. {words[right]}"
        return " ".join(filter(None, [f"You said: {guess}. {NO}", words[guess], answer]))

    return Question(text, answer, react, list(words))


def number(
    text: str, right: float, why: str, slips: Mapping[float, str] | None = None, out_of: int = 0
) -> Question:
    """`slips` has a word for each wrong number that shows a particular idea.

    If the answer is so many `out_of` a total, a guess may be a share of that, such as 49% or 1/2.
    """
    right = round(right)
    answer = f"The answer is {right:,}. {why}"

    def react(typed: str) -> str:
        guess = _as_meant(typed, out_of)
        if guess == right:
            word = "Exactly right."
        elif guess in (slips or {}):
            word = f"{NO} {(slips or {})[guess]}"
        elif out_of and guess > out_of:
            word = f"It cannot be more than {out_of}."
        elif guess > 0 and right > FAR * guess:
            word = f"It is about {right / guess:,.0f} times that."
        else:
            is_near = abs(guess - right) <= NEAR * right
            way = "low" if guess < right else "high"
            word = f"That is {'a little too' if is_near else 'too'} {way}."
        return f"You said {guess:,.12g}. {word} {answer}"

    return Question(text, answer, react)


def exact_number(text: str, right: float, why: str) -> Question:
    """For an answer that may be a fraction, or below 0."""
    if right >= 1 and right == round(right):
        return number(text, right, why)
    answer = f"The answer is {right:,.12g}. {why}"

    def react(typed: str) -> str:
        try:
            guess = as_number(typed)
        except Wrong:
            raise ValueError("Type your guess as a number, such as 12 or 0.5.") from None
        if isclose(guess, right):
            word = "That is right."
        elif any(guess == float(f"{right:.{figures}g}") for figures in FIGURES_KEPT):
            word = "That is right, when rounded."
        else:
            word = "That is too low." if guess < right else "That is too high."
        return f"You said {guess:,.12g}. {word} {answer}"

    return Question(text, answer, react)


def _as_meant(typed: str, out_of: int) -> float:
    text = re.sub(r"^(about|around|roughly|maybe|~|≈)\s*|[?!]+$", "", typed.strip().lower())
    text = re.sub(r"\s*(per ?cent|％)", "%", re.sub(r" (out of|in|of) (?=\d)", "/", text))
    text, scale = SHARES.get(text, text), 1
    if found := re.fullmatch(rf"(.*?)\s*({'|'.join(SCALES)})s?", text):
        text, scale = found[1] or "1", SCALES[found[2]]
    try:
        number = scale * (
            WORDS.index(text) if text in WORDS else 1 if text == "a" else as_number(text)
        )
    except Wrong:
        raise ValueError("Type your guess as a number, such as 12 or 1,000.") from None
    is_a_share = scale == 1 and ("%" in text or "/" in text or 0 < number < 1)
    if is_a_share and not out_of:
        raise ValueError("This asks how many, so type a whole number, such as 12 or 1,000.")
    return round(number * out_of if is_a_share else number, 6)


def cell(
    text: str,
    board: Position,
    right: tuple[str, ...],
    why: str,
    about: Callable[[str], str],
    *,
    is_a_move: bool = True,
) -> Question:
    """`about` says what is wrong with another cell. Unless it `is_a_move`, any will do."""
    answer = f"The answer is {listing(right, 'or')}. {why}"

    def react(typed: str) -> str:
        guess = board.play(typed).moves[-1] if is_a_move else board.game.read_cell(typed)
        if guess in right:
            return f"You said {guess}. That is right. {why}"
        return " ".join(filter(None, [f"You said {guess}. {NO}", about(guess), answer]))

    return Question(text, answer, react, board=board, is_a_move=is_a_move)
