"""Rich tables that a screen reader can follow: no box characters, and no meaning in colour."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from reader.output.terminal import escaped, show
from reader.reading import Hand, Reading


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(escaped(cell)) for cell in row))
    console = Console()
    with console.capture() as capture:
        console.print(table)
    show("\n".join(line.rstrip() for line in capture.get().splitlines()))


def show_details(reading: Reading) -> None:
    if isinstance(reading, Hand):
        tiles = (
            (tile.text.replace("?", "blank"), f"{tile.confidence:.0%}", tile.place or "") for tile in reading.tiles
        )
        show_table(("Letter", "Confidence", "Place"), tiles)
        return
    rows = (
        (
            str(number),
            f"{line.text.expandtabs(2)} {line.unit or ''}",
            f"{line.confidence:.0%}",
            " ".join(map(str, line.box)),
        )
        for number, line in enumerate(reading.lines, 1)
    )
    show_table(("Line", "Number" if reading.kind == "digits" else "Text", "Confidence", "Left top right bottom"), rows)
