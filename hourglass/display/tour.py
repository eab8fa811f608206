"""Shows a walk through other positions on a board, in place of its game."""

from hourglass.display.scene import Scene
from hourglass.matches.tours import Stop


class Tour:
    """Moves from `first_ply` on are numbered, and drawn faintly: they have not been played."""

    def __init__(self, title: str, stops: list[Stop], place: int, first_ply: int | None) -> None:
        self.title, self.stops, self.place, self.first_ply = title, stops, place, first_ply

    def step(self, by: int) -> None:
        self.place = max(0, min(len(self.stops) - 1, self.place + by))

    @property
    def message(self) -> str:
        stop = self.stops[self.place]
        if self.first_ply is None:
            return f"Ply {stop.position.ply}. {stop.caption}"
        return f"Step {self.place + 1} of {len(self.stops)}. {stop.caption}"

    def scene(self, *, dots: bool) -> Scene:
        position, _, is_mistake = self.stops[self.place]
        scene = Scene(position, playable=False, dots=dots).show_threats()
        if is_mistake:
            scene.tag(position.moves[-1], "mistake", "a mistake", "?")
        if self.first_ply is not None:
            for number, cell in enumerate(position.moves[self.first_ply :], 1):
                scene.tag(cell, "imagined", f"step {number}, not played", str(number))
        return scene
