"""The result of reading a picture."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from reader.sentences import listed

Box: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom, in pixels of the picture as a viewer shows it


@dataclass(frozen=True)
class Symbol:
    text: str
    box: Box
    confidence: float
    place: str | None = None  # of a tile among the others, as in "top left"


@dataclass(frozen=True)
class Line:
    text: str
    box: Box
    confidence: float  # the mean of its symbols'
    symbols: tuple[Symbol, ...]
    paragraph: int = 1
    braille: str | None = None
    side: Literal["front", "back"] | None = None  # of a braille sheet
    unit: str | None = None  # beside a number


@dataclass(frozen=True)
class Reading:
    source: str
    page: int
    kind: str
    lines: tuple[Line, ...]
    doubts: tuple[str, ...]  # sentences: what is doubtful, and what to do about it

    @property
    def sure(self) -> bool:
        """Whether the whole answer can be relied on."""
        return bool(self.lines) and not self.doubts

    @property
    def text(self) -> str:
        """The lines, with an empty one between paragraphs."""
        paragraphs: dict[int, list[str]] = {}
        for line in self.lines:
            if line.text:
                paragraphs.setdefault(line.paragraph, []).append(line.text)
        return "\n\n".join("\n".join(lines) for lines in paragraphs.values())

    @cached_property
    def spelling(self) -> str:
        """Its symbols alone, in an order that does not change when the camera moves."""
        return "".join(symbol.text for symbol in self.symbols)

    @property
    def symbols(self) -> list[Symbol]:
        return [symbol for line in self.lines for symbol in line.symbols]

    @property
    def braille(self) -> str:
        """The cells in Unicode, line by line, with U+2800 between words."""
        return "\n".join(line.braille for line in self.lines if line.braille)


@dataclass(frozen=True)
class Hand(Reading):
    """Letter tiles. Each line is a row of the grid, or else holds the tiles that lie loose."""

    rows: tuple[str, ...] = ()  # with "." for an empty square and "?" for a blank
    across: tuple[str, ...] = ()
    down: tuple[str, ...] = ()
    unknown_words: tuple[str, ...] | None = None  # None if there was no word list to look in

    @property
    def tiles(self) -> list[Symbol]:
        return sorted(super().symbols, key=lambda tile: tile.text)

    @property
    def symbols(self) -> list[Symbol]:
        return self.tiles

    @cached_property
    def letters(self) -> str:
        """Every face-up letter, sorted."""
        return "".join(tile.text for tile in self.tiles).replace("?", "")

    @property
    def blank_tiles(self) -> int:
        return len(self.spelling) - len(self.letters)

    @property
    def loose(self) -> str:
        """The letters that are not in the grid."""
        return "".join((Counter(self.letters) - Counter("".join(self.rows))).elements())

    @property
    def text(self) -> str:
        """The count and the letters, then any grid and its words. `reader solve --keep` reads the grid back."""
        if not self.lines:
            return ""
        count = len(self.letters)
        sentences = [f"{count} tile{'s' * (count != 1)}: {' '.join(self.letters)}"]
        if self.blank_tiles:
            sentences.append(f"Blank or face down: {self.blank_tiles} more.")
        lists = {
            "Across": self.across,
            "Down": self.down,
            "Not in the word list": self.unknown_words,
            "Loose": self.loose if self.rows else "",
        }
        return "\n".join(
            [*sentences, *self.rows, *(f"{name}: {listed(items)}." for name, items in lists.items() if items)]
        )
