"""A crossword as steps that can be followed by touch, as advice, as JSON and as a table."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from reader.output.terminal import show
from reader.sentences import listed
from reader.solver.grid import Square, Word, tiles_in, words_in
from reader.solver.solution import Solution
from reader.solver.tiles import BLANK_TILE

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def crossword_text(solution: Solution) -> str:
    """The steps, where the blanks lie, an empty line, and the rows. `--keep` reads this back."""
    blanks = (f"Blank: {tile.letter} in row {tile.row + 1}, column {tile.column + 1}." for tile in solution.blanks)
    return "\n".join([*steps(solution), *blanks, "", *solution.rows]) if solution.rows else ""


def crossword_record(solution: Solution) -> dict[str, Any]:
    return {
        "letters": solution.letters,
        "solved": solution.solved,
        "verdict": solution.verdict,
        "rows": solution.rows,
        "words": [word._asdict() for word in solution.words],
        "unused": solution.unused,
        "swap": solution.swap,
        "blanks": [tile._asdict() for tile in solution.blanks],
        "moved": [tile._asdict() for tile in solution.moved],
        "steps": steps(solution),
        "search_ms": round(solution.search_ms, 3),
    }


def show_grid(solution: Solution) -> None:
    """Numbered rows and columns. A grid wider than the terminal comes in strips, since Rich would drop its letters."""
    from rich.console import Console

    from reader.output.tables import show_table

    width = len(solution.rows[0])
    strip = max(1, (Console().width - len("Row")) // (len(str(width)) + 2))
    for first in range(0, width, strip):
        columns = range(first + 1, min(first + strip, width) + 1)
        rows = ((str(number), *row[first : first + strip]) for number, row in enumerate(solution.rows, 1))
        show("")
        show_table(("Row", *map(str, columns)), rows)


def advice(solution: Solution) -> list[str]:
    """Why tiles are left over, and what to do about it."""
    if solution.solved:
        return []
    misfits = sorted(set(solution.misfits))
    if len(solution.letters) == 1:
        return ["Impossible: a word needs at least two tiles."]
    if solution.verdict == "not found":
        cause = "Not found in time: a crossword with every tile may still exist. A longer --time may find it."
    elif misfits and solution.rows:
        cause = f"Impossible: no word in the list that these tiles can spell has {_listed(misfits, 'or')}."
    elif misfits:
        cause = "Impossible: these tiles spell no word in the list."
    else:
        cause = "Impossible: no crossword of words in the list uses every tile."
    swap = [f"Swap {_listed(solution.swap)}."] if solution.swap else []
    return [cause, f"Left over: {_listed(solution.unused)}.", *swap]


def for_speech(sentences: Sequence[str]) -> str:
    """Each word is said and then spelled, as the ear cannot tell PAIR from PEAR."""
    from reader.output.spoken import without_capitals

    text = re.sub(
        r"(?m)^(\d+\. )(\w+),", lambda step: f"{step[1]}{step[2]}, {', '.join(step[2])},", "\n".join(sentences)
    )
    return without_capitals(text)


def steps(solution: Solution) -> list[str]:
    """Numbered sentences: the tiles to lift, then the words, each from a tile that is already there."""
    if not solution.rows:
        return []
    layout = _Layout(solution)
    return layout.lift() + layout.lay() or ["1. Leave the grid as it is."]


class _Layout:
    """What lies on the table as the steps are followed. Squares are those of the solution's rows."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.number = 0
        down, across = solution.shift
        self.laid = {(tile.row + down, tile.column + across) for tile in tiles_in(solution.table)}
        self.lifted = {(tile.row + down, tile.column + across): tile.letter for tile in solution.moved}
        self.blanks = {(tile.row, tile.column) for tile in solution.blanks}
        self.old_blanks = {(tile.row + down, tile.column + across) for tile in solution.table_blanks}
        self.known: dict[Square, list[Word]] = defaultdict(list)  # the words that the player knows a square by
        self.source: dict[Word, str] = {}  # how to tell a word from another that is spelled the same
        self.spellings: Counter[str] = Counter()
        for word in words_in(solution.table):
            shifted = word._replace(row=word.row + down, column=word.column + across)
            self._learn(shifted, f"{word.direction} from row {word.row + 1}, column {word.column + 1}")

    def lift(self) -> list[str]:
        if not self.lifted:
            return []
        if len(self.lifted) == len(self.laid):
            self.laid.clear()
            self.known.clear()
            self.spellings.clear()
            return [self._numbered("Lift every tile.")]
        by_word: dict[Word | Square, list[Square]] = defaultdict(list)
        for square in self.lifted:
            words = self.known[square]
            by_word[max(words, key=self._tiles_lifted) if words else square].append(square)
        sentences = []
        for word, squares in by_word.items():
            if isinstance(word, Word):
                tiles = _listed([f"the {_tile_of(word, square)}" for square in squares])
                blanks = (f" The {_tile_of(word, one)} is a blank." for one in squares if one in self.old_blanks)
                sentences.append(self._numbered(f"Lift {tiles} of {self._name(word)}.{''.join(blanks)}"))
            else:
                sentences.append(self._numbered(f"Lift {self._lone_tile(word, self.lifted[word])}."))
        self.laid -= self.lifted.keys()
        return sentences

    def lay(self) -> list[str]:
        sentences = []
        for word in self._in_order():
            new = [square for square in word.squares if square not in self.laid]
            sentence = f"{word.word}, {word.direction}{self._position(word)}."
            if len(word.word) - len(new) > 1:
                sentence += f" Add only {_listed([f'the {_tile_of(word, square)}' for square in new])}."
            for square in new:
                if square in self.blanks:
                    sentence += f" The {_tile_of(word, square)} is a blank."
            sentences.append(self._numbered(sentence))
            self.laid.update(new)
            self._learn(word, f"step {self.number}")
        return sentences

    def _in_order(self) -> Iterator[Word]:
        """The words that still need tiles: the longest first, of those that share a tile with what is laid."""
        through = defaultdict(list)
        for word in self.solution.words:
            for square in word.squares:
                through[square].append(word)
        seen = {word for square in self.laid for word in through[square]}
        seen = seen or {max(self.solution.words, key=lambda word: (word.direction == "across", len(word.word)))}
        waiting = sorted((-len(word.word), word) for word in seen)
        while waiting:
            _, word = heapq.heappop(waiting)
            if not self.laid.issuperset(word.squares):
                yield word
            for other in {other for square in word.squares for other in through[square]} - seen:
                seen.add(other)
                heapq.heappush(waiting, (-len(other.word), other))

    def _position(self, word: Word) -> str:
        """Where the word lies, by the first of its tiles that is there already."""
        place = next((place for place, square in enumerate(word.squares) if square in self.laid), None)
        if place is None:
            return ""
        square, letter = word.squares[place], word.word[place]
        if self.known[square]:
            other = min(self.known[square], key=lambda other: (self._tiles_lifted(other), self.spellings[other.word]))
            tile = (
                f"the {_tile_of(other, square)} of {'what was ' * bool(self._tiles_lifted(other))}{self._name(other)}"
            )
        else:
            tile = self._lone_tile(square, letter)
        if place == 0:
            return f", from {tile}"
        if place == len(word.word) - 1:
            return f", ending at {tile}"
        return f", through {tile}" if word.word.count(letter) == 1 else f", with its {_tile_of(word, square)} at {tile}"

    def _learn(self, word: Word, source: str) -> None:
        self.source[word] = source
        self.spellings[word.word] += 1
        for square in word.squares:
            self.known[square].append(word)

    def _name(self, word: Word) -> str:
        return word.word if self.spellings[word.word] == 1 else f"{word.word} ({self.source[word]})"

    def _tiles_lifted(self, word: Word) -> int:
        return 0 if self.source[word].startswith("step") else len(self.lifted.keys() & word.squares)

    def _lone_tile(self, square: Square, letter: str) -> str:
        row, column = (place - shift + 1 for place, shift in zip(square, self.solution.shift, strict=True))
        return f"the lone {letter} in row {row}, column {column}"

    def _numbered(self, sentence: str) -> str:
        self.number += 1
        return f"{self.number}. {sentence}"


def _tile_of(word: Word, square: Square) -> str:
    """T, or "second T" if the word has more than one."""
    place = word.squares.index(square)
    letter = word.word[place]
    if word.word.count(letter) == 1:
        return letter
    before = word.word.count(letter, 0, place)
    return f"{ORDINALS[before]} {letter}" if before < len(ORDINALS) else f"{letter} number {before + 1}"


def _listed(items: Sequence[str], conjunction: str = "and") -> str:
    return listed(("a blank" if item == BLANK_TILE else item for item in items), conjunction)
