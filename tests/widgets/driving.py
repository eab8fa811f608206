"""Does to a widget's Python side what its page would."""


def send(panel, kind, text=None, stamp=None, **more):
    view = panel._view
    state = getattr(view, "state", None) or view.frame
    stamp = state.get("stamp") if stamp is None else stamp
    view._handle_custom_msg({"type": kind, "text": text, "stamp": stamp, **more}, [])
    return (getattr(view, "state", None) or view.frame)["message"]


def press(panel, label):
    buttons = (part for row in panel.children for part in getattr(row, "children", ()))
    next(button for button in buttons if getattr(button, "description", "") == label).click()


def open_text(drawer, text):
    drawer._handle_custom_msg({"type": "open", "text": text}, [])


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
