"""What the demo prints."""

import time

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

_COLOURS = {
    r"\|": "dim",
    r"(?<=\|)_(?=\|)": "dim",
    r"(?<=\|)x(?=\|)": "bold yellow",
    r"(?<=\|)[SZ1-5](?=\|)": "bold cyan",
    r"(?<=\|)o(?=\|)": "green",
    r"(?<=\|)O(?=\|)": "bold reverse red",
}
_READING_SECONDS = 1.5


class Output:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False)

    def heading(self, title: str) -> None:
        self._console.print()
        self._console.rule(title)

    def say(self, text: str) -> None:
        self._console.print(f"\n{text}", style="bold", soft_wrap=True)

    def note(self, text: str) -> None:
        self._console.print(f"    {text}", soft_wrap=True)

    def reply(self, text: str) -> None:
        coloured = Text(text.strip("\n"))
        for pattern, style in _COLOURS.items():
            coloured.highlight_regex(pattern, style)
        self._console.print(Padding(coloured, (1, 0, 0, 4), expand=False))

    def pause(self) -> None:
        if self._console.is_terminal:
            time.sleep(_READING_SECONDS)
