"""The buttons, menus and boxes under a widget's own view."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets

from hourglass.display.scene import Json
from hourglass.widgets.views import Drawer


class Controls:
    """Makes a panel's controls. What a person does with one is handed to `run`, to be done."""

    def __init__(self, run: Callable[[Callable[[], object]], None]) -> None:
        self._run = run
        self._is_setting = False

    def button(self, label: str, action: Callable[[], object]) -> Any:
        button = ipywidgets.Button(description=label)
        button.on_click(lambda _: self._run(action))
        return button

    def checkbox(self, label: str, value: bool, action: Callable[[bool], object]) -> Any:
        return self._watch(ipywidgets.Checkbox(value, description=label, indent=False), action)

    def text_box(self, label: str, value: str, action: Callable[[str], object]) -> Any:
        box = ipywidgets.Text(value, description=label, continuous_update=False)
        return self._watch(box, action)

    def menu(self, label: str, action: Callable[[Any], object]) -> Any:
        """An empty menu, for `set` to fill."""
        return self._watch(ipywidgets.Dropdown(description=label), action)

    def drawer(self, label: str, rows: int, accept: Callable[[str], bool]) -> Drawer:
        drawer = Drawer(label=label, rows=rows)

        def receive(message: Json) -> None:
            drawer.opened += accept(str(message["text"]))

        drawer.on_msg(lambda _, message, __: self._run(lambda: receive(message)))
        return drawer

    def set(self, control: Any, value: object, labels: Mapping[Any, str] | None = None) -> None:
        """Change what a control shows, without setting off its action."""
        options = tuple((label, choice) for choice, label in (labels or {}).items())
        self._is_setting = True
        if options and options != control.options:
            control.options = options
        control.value = value
        self._is_setting = False

    def _watch(self, control: Any, action: Callable[[Any], object]) -> Any:
        def changed(change: Any) -> None:
            if not self._is_setting:
                self._run(lambda: action(change.new))

        control.observe(changed, "value")
        return control


def in_a_row(*controls: Any) -> Any:
    return ipywidgets.HBox(controls).add_class("hg-controls")
