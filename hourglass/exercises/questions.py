"""The questions that the lessons ask a reader to guess at. Each works out its own answer."""

from collections.abc import Callable

from hourglass.display.trees import NumberTree
from hourglass.engine.counting.census import census
from hourglass.engine.counting.position_graph import all_positions
from hourglass.engine.counting.random_odds import random_play
from hourglass.engine.counting.results import results_by_ply
from hourglass.engine.english import counted, listing
from hourglass.engine.players.odds import best_chance
from hourglass.engine.rules.catalogue import CUBE, HORSESHOE, HOURGLASS
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import winning_forks
from hourglass.engine.search.proof_file import load_proof
from hourglass.engine.search.solve import analyse, solve, sound_moves
from hourglass.exercises.guesses import cell, choice, number
from hourglass.matches.review import outlook, review
from hourglass.study.lesson_tools import FORK_STORY
from hourglass.study.search_captions import narrate
from hourglass.study.textbook_minimax import textbook_search
from hourglass.widgets.guess_panel import Question

QUESTIONS: dict[str, Callable[[], Question]] = {}
NO_BAN = HOURGLASS.variant(banned=())
LATE = HOURGLASS.position("t1 t2 t3 t4 w2 b1 w3")


def question(make: Callable[[], Question]) -> Callable[[], Question]:
    QUESTIONS[make.__name__] = make
    return make


def _who_wins(text: str, start: Position, words: dict[str, str]) -> Question:
    value = solve(start).value * (1 if start.turn == "X" else -1)
    right = ("Nobody", "X", "O")[value]
    return choice(text, words | {right: outlook(start, solve(start))}, right)


@question
def marks_on_start() -> Question:
    start = HOURGLASS.position("t1")
    start.play("w2")
    return number(
        "After those two lines, how many marks are on start?",
        start.ply,
        "play gives back a new position, and that was thrown away, because it was given no name.",
        {start.ply + 1: "Most people say so. But play never changes the old position."},
    )


@question
def times_round() -> Question:
    moves = HOURGLASS.position().legal_moves
    return number(
        "What number is in count at the end?",
        len(moves),
        "The loop goes round once for each legal move, and adds one each time.",
        {len(HOURGLASS.cells): "That is every cell, but some are closed for the first move."},
    )


@question
def weak_spot() -> Question:
    words = {
        "Its first move": "If it were never careless there, nobody could ever beat it.",
        "A later move": "It can look that way, because a game is lost well before it ends.",
    }
    is_sound_later = not any(best_chance("medium", you, careless=0) for you in "XO")
    return choice(
        "When Medium loses, where did it go wrong?", words, list(words)[not is_sound_later]
    )


@question
def chance_as_o() -> Question:
    return number(
        "Medium goes first, and you play as well as anyone could. Of 100 games, how many do"
        " you win?",
        100 * float(best_chance("medium", "O")),
        "Its one careless move comes on the empty board, where no move is bad enough to lose."
        f" When you go first, you can win about {float(best_chance('medium', 'X')):.0%} of games.",
    )


@question
def lines_in_all() -> Question:
    return number(
        "How many different lines of three can win on Hourglass?",
        len(HOURGLASS.lines),
        "A row of four cells holds two lines of three.",
    )


@question
def lines_through_t2() -> Question:
    lines = HOURGLASS.lines_through("T2")
    return number(
        "How many winning lines go through the hot cell T2?",
        len(lines),
        f"They are {listing(map(' '.join, lines))}.",
        {len(lines) - 1: "That is one for each duty. But the row is long enough to count twice."},
    )


@question
def double_threat() -> Question:
    board = NO_BAN.position("t2 w2")
    (fork,) = winning_forks(board)
    return cell(
        "You are X. Which move makes two threats at once?",
        board,
        (fork,),
        f"It threatens {listing(board.play(fork).threats('X'))}, and O can block only one.",
        lambda move: f"That makes {counted(len(board.play(move).threats('X')), 'threat')}.",
    )


@question
def spare_duty() -> Question:
    duties = {
        "The row": ["t1 t2 t3", "t2 t3 t4"],
        "The column": ["t2 w2 b2"],
        "The diagonal": ["t2 w3 b4"],
    }
    words, right = {}, "None of them"
    for duty, lines in duties.items():
        game = NO_BAN
        for line in lines:
            game = game.variant(strike=line)
        start = game.position("t2")
        words[duty] = f"Take it away, and this happens. {outlook(start, solve(start))}"
        right = duty if solve(start).value < 0 else right
    words["None of them"] = "Take away any one, and O can hold the draw."
    return choice("Which of T2's duties could X do without, and still win?", words, right)


@question
def replies_to_the_waist() -> Question:
    start = NO_BAN.position("w2")
    return number(
        f"X opens on the waist cell W2. How many of O's {len(start.legal_moves)} replies are safe?",
        sum(verdict.value >= 0 for verdict in analyse(start).values()),
        "So the waist does not win by force, though O has little room for error.",
        {0: "Three directions do meet there. But none of them is a row."},
    )


@question
def random_wins() -> Question:
    odds = random_play(HOURGLASS)
    return number(
        "Both sides play at random, with the ban. Of 100 games, about how many does X win?",
        100 * float(odds["X"]),
        f"O wins about {100 * float(odds['O']):.0f}, and the rest are drawn.",
    )


@question
def games_in_all() -> Question:
    counts = census(HOURGLASS)
    return number(
        "How many different games of Hourglass can be played?",
        counts.games,
        f"Each is a leaf, in a tree of {sum(counts.nodes):,} nodes.",
    )


@question
def positions_in_all() -> Question:
    counts = census(HOURGLASS)
    return number(
        "How many different positions do all those nodes show?",
        sum(counts.positions),
        f"On average, each turns up {sum(counts.nodes) / sum(counts.positions):.0f} times.",
    )


@question
def commonest_result() -> Question:
    positions = all_positions(HOURGLASS)
    values = [solve(p).value * (1 if p.turn == "X" else -1) for p in positions]
    shares = {"X wins": 1, "A draw": 0, "O wins": -1}
    counts = {words: values.count(value) for words, value in shares.items()}
    return choice(
        "Take all of the positions. With best play from each, which result is the commonest?",
        {words: f"That is the result of {count:,} of them." for words, count in counts.items()},
        max(counts, key=counts.__getitem__),
    )


@question
def losing_move() -> Question:
    steps = [step for step in review(FORK_STORY)[1:] if step.position.turn == "X"]
    names = [f"{step.position.moves[-1]} at ply {step.position.ply}" for step in steps]
    words = {}
    for name, step in zip(names, steps, strict=True):
        is_lost = step.value_for_x == 1
        words[name] = "The game was lost by then." if is_lost else "After that, O was still safe."
        if step.mistake:
            words[name], right = "Before it the game was a draw. After it, X can force a win.", name
    return choice("Which of O's moves lost the game?", words, right)


@question
def hot_forks() -> Question:
    forks = [move for position in all_positions(HOURGLASS) for move in winning_forks(position)]
    hot = sum(move in HOURGLASS.banned for move in forks)
    return number(
        "Of every 100 winning forks, how many are made on a hot cell?",
        100 * hot / len(forks),
        f"That is {hot} of the {len(forks)} in the whole game.",
        {100 * len(HOURGLASS.banned) / len(HOURGLASS.cells): "That would be their fair share."},
    )


@question
def games_from_late() -> Question:
    counts = census(LATE)
    return number(
        "What does games_from(late) give back?",
        counts.games,
        "It gives one for each leaf, and every other node adds up what its children give.",
        {sum(counts.nodes): "That is every node. Only a finished game gives back 1."},
    )


@question
def pick_for_o() -> Question:
    return cell(
        "O is to move. Going by the values printed above, which move should O pick?",
        LATE,
        sound_moves(LATE),
        "After O's move it is X's turn, so those values are X's. O wants the lowest.",
        lambda move: f"Its value is {solve(LATE.play(move)).value}, but for whom?",
    )


@question
def leaves_to_skip() -> Question:
    cut = narrate(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))[-1].cut
    return number(
        "Reading from left to right, how many leaves could Max leave unread, and still be sure?",
        len(cut),
        f"They are {listing(sorted(route[-1] for route in cut))}.",
        {0: "It seems so at first. But one low leaf is enough to rule out a whole move."},
    )


@question
def share_visited() -> Question:
    start = HOURGLASS.position("t1")
    visits, nodes = textbook_search(start, prune=True).visits, sum(census(start).nodes)
    return number(
        "After the opening T1, how many nodes in every 100 does alpha-beta visit?",
        100 * visits / nodes,
        f"It visits {visits:,} of {nodes:,}, and its answer is exactly that of minimax.",
    )


@question
def best_order() -> Question:
    orders: dict[str, Callable[[Position], list[str]]] = {
        "Board order": lambda p: list(p.legal_moves),
        "Hot cells first": lambda p: sorted(p.legal_moves, key=lambda m: m not in HOURGLASS.banned),
        "Hot cells last": lambda p: sorted(p.legal_moves, key=lambda m: m in HOURGLASS.banned),
    }
    visits = {n: textbook_search(HOURGLASS, prune=True, order=o).visits for n, o in orders.items()}
    return choice(
        "Which order visits the fewest nodes?",
        {name: f"It visits {count:,}." for name, count in visits.items()},
        min(visits, key=visits.__getitem__),
    )


@question
def chance_against_hard() -> Question:
    chance = best_chance("hard", "X")
    return number(
        "You go first against Hard, and play as well as anyone could. Of 100 games, how many do you"
        " win?",
        100 * float(chance),
        f"The exact chance is {chance}.",
        {0: "Hard is strong, but it is sometimes careless on its first move."},
    )


@question
def cube_winner() -> Question:
    words = {"X": "", "O": "But X gets the centre.", "Nobody": "That is so on a flat board."}
    return _who_wins("Who wins three in a row in the cube, with best play?", CUBE.position(), words)


@question
def centre_of_the_cube() -> Question:
    counts = [len(lines) for lines in HORSESHOE.through.values()]
    centre = len(HORSESHOE.through["M5"])
    words = {
        "More than any other cell": "That was so for three in a row.",
        "No more than a corner": f"It is in {centre}. The busiest cells are in {max(counts)}.",
    }
    return choice(
        "How many horseshoes is the centre in?", words, list(words)[centre == min(counts)]
    )


@question
def size_of_the_proof() -> Question:
    return number(
        "How many positions do you think that list needs?",
        len(load_proof(HORSESHOE)),
        "That counts mirror images once.",
    )


@question
def first_mistake() -> Question:
    results = results_by_ply(HORSESHOE)
    ply = next(ply for ply, (won, _, lost) in enumerate(results) if won or lost)
    won, every = results[ply].won, sum(results[ply])
    return number(
        "Which is the first ply of Horseshoe at which a move can throw the draw away?",
        ply,
        f"Of the {every:,} positions after it, {won / every:.0%} are already won for the side to"
        " move.",
    )


@question
def saving_move() -> Question:
    position = HORSESHOE.position("m5 m1 m3 m6 t6 m4 b7 b4 t7 t1 b5 m7 t9 b9 t3 m9 m8")
    verdict = analyse(position)["T4"]
    words = {
        "It saves O": "That is what the search believes.",
        "It loses too": f"It is a {verdict}, as a search of that depth shows.",
    }
    return choice("What is the truth about that one move?", words, list(words)[verdict.value < 0])


@question
def learned_openings() -> Question:
    winning = [move for move, verdict in analyse(NO_BAN).items() if verdict.value > 0]
    return number(
        "If it has learned the truth, how many openings will it value at 1?",
        len(winning),
        f"The true winners are {listing(winning)}. Here is what your learner thinks.",
    )


@question
def wide_waist() -> Question:
    verdicts = analyse(Game.from_drawing("####\n####\n####"))
    return number(
        f"How many of X's {len(verdicts)} openings lead to a draw, with best play?",
        sum(verdict.value == 0 for verdict in verdicts.values()),
        "A ban can make a draw only if some opening draws.",
    )


@question
def misere_winner() -> Question:
    words = {"X": "But every extra mark is now a risk.", "O": "", "Nobody": "It is not that fair."}
    start = HOURGLASS.variant(misere=True).position()
    return _who_wins("Who wins misère Hourglass, with best play?", start, words)
