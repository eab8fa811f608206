"""Does to a widget's Python side what its page would."""


def send(panel, kind, text=None, stamp=None, **more):
    view = panel._view
    state = view.state
    stamp = state.get("stamp") if stamp is None else stamp
    view._handle_custom_msg({"type": kind, "text": text, "stamp": stamp, **more}, [])
    return view.state["message"]


def press(panel, label, value=None):
    """Use a control. A menu, a switch or a box is given its new value."""
    side = getattr(panel, "_side", None)
    if side and side._button.description == label:
        side._button.click()
    else:
        value_of(panel, label)
        send(panel, "control", label, value=value)


def value_of(panel, label):
    (control,) = [each for each in panel.screen.state["controls"] if each["label"] == label]
    return control.get("value")


def shown_marks(state):
    return {name: cell["mark"] for name, cell in state["scene"]["cells"].items() if cell["mark"]}


def marks_of(position):
    return {cell: position.mark(cell) for cell in position.moves}


def after_a_restart(old, new):
    """The new widget, once it has been told of the old one's work."""
    if saved := old._view.memory.get("saved"):
        send(new, "found", saved=saved)
    return new


def board_in_view(panel):
    """The state of the board on show: the panel's own, or the one that it has turned into."""
    side = getattr(panel, "_side", None)
    return ((side and side.shown) or panel)._view.state


def score_shown(state):
    """The scoreboard in words: "You 1, Easy 0, drawn 0"."""
    wins = [f"{each['name']} {each['wins']}" for each in state["score"]["players"]]
    return ", ".join([*wins, f"drawn {state['score']['draws']}"])


def seat_shown(state):
    return state["score"]["players"][0]["mark"]
