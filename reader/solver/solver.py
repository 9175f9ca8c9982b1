"""Solving hands with one word list."""

from collections import Counter
from collections.abc import Callable, Sequence
from time import perf_counter

from reader.solver.engine import Engine
from reader.solver.grid import Tile, tiles_in, words_in
from reader.solver.index import load_index
from reader.solver.search import Search
from reader.solver.solution import Solution
from reader.solver.state import CENTRE, DOWN, LEFT_COST
from reader.solver.table import Table, checked_table
from reader.solver.tiles import BLANK_TILE, check_count, parse_hand
from reader.solver.wordlists import WordList

USUAL_SECONDS = 5.0
NO_TABLE = Table()


class Solver:
    """Keeps a word list's index and the search's memory from hand to hand. Each thread needs a solver of its own."""

    def __init__(self, word_list: WordList, announce_compiling: Callable[[], None] = lambda: None) -> None:
        self.index = load_index(word_list)
        self._announce_compiling = announce_compiling
        self._engine = Engine(self.index, announce_compiling)

    def compile(self) -> None:
        """Get ready for many hands. Without this, the search is compiled once it has proved slow."""
        self._engine.compile()

    def solve(
        self, letters: str, table: Sequence[str] = (), seconds: float = USUAL_SECONDS, blanks: Sequence[Tile] = ()
    ) -> Solution:
        """Lay the letters in one crossword, together with the rows on the table, of which `blanks` are blanks."""
        started = perf_counter()
        hand = parse_hand(letters) if letters or not table else ""
        kept = checked_table(table, blanks) if table or blanks else NO_TABLE
        laid = tiles_in(kept.rows)
        check_count(len(laid) + len(hand))
        origin = CENTRE - len(kept.rows) // 2 * DOWN
        # Blanks first keep their letters, for half of the time. Only a search in which they are free proves anything.
        search = proof = self._search(laid, hand, origin, seconds / 2 if blanks else seconds)
        if blanks and (search.misfits or search.cost >= LEFT_COST):
            lettered = [tile for tile in laid if tile not in kept.blanks]
            proof = self._search(lettered, BLANK_TILE * len(kept.blanks) + hand, origin, seconds / 2)
            search = max(search, proof, key=lambda found: len(tiles_in(found.rows)))
        rows, words = tuple(search.rows), tuple(words_in(search.rows))
        if not (search.cost or search.misfits or laid or BLANK_TILE in hand):
            return Solution(hand, "solved", rows, words, _milliseconds_since(started))

        tiles = "".join(BLANK_TILE if tile in kept.blanks else tile.letter for tile in laid) + hand
        down, across = divmod(origin - search.corner + DOWN // 2, DOWN)
        across -= DOWN // 2
        grid = set(tiles_in(rows))
        shifted = {tile: Tile(tile.letter, tile.row + down, tile.column + across) for tile in laid}
        stays = {tile: there for tile, there in shifted.items() if there in grid}
        unused, laid_blanks = _account_for(tiles, grid, stays, kept.blanks)
        hardest = min(unused.replace(BLANK_TILE, ""), key=self.index.alphabet.find, default="")
        return Solution(
            letters=tiles,
            verdict="solved" if not unused else "impossible" if proof.impossible else "not found",
            rows=rows,
            words=words,
            unused=unused,
            misfits="".join(sorted(proof.misfits)),
            swap="".join(sorted(proof.misfits.replace(BLANK_TILE, ""))) or hardest,
            blanks=laid_blanks,
            table=kept.rows,
            table_blanks=kept.blanks,
            moved=tuple(tile for tile in laid if tile not in stays),
            shift=(down, across) if stays else (0, 0),
            search_ms=_milliseconds_since(started),
        )

    def _search(self, laid: Sequence[Tile], hand: str, origin: int, seconds: float) -> Search:
        tiles = "".join([tile.letter for tile in laid]) + hand
        squares = [origin + tile.row * DOWN + tile.column for tile in laid]
        search = Search(self._engine, tiles, squares, perf_counter() + seconds)
        try:
            search.run()
        except KeyboardInterrupt:  # it may have struck between two halves of a move
            self._engine = Engine(self.index, self._announce_compiling)
            raise
        return search


def _account_for(
    tiles: str, grid: set[Tile], stays: dict[Tile, Tile], table_blanks: Sequence[Tile]
) -> tuple[str, tuple[Tile, ...]]:
    """The tiles left over, and the squares that need a blank because their letter had run out.

    A blank of the table stays where it is, and is taken out of `stays` if it is needed for another letter.
    """
    resting = [tile for tile in table_blanks if tile in stays]
    left = Counter(tiles)
    blanks = []
    fixed = [there for tile, there in stays.items() if tile not in resting]
    for tile in [*fixed, *sorted(grid.difference(stays.values()))]:
        if left[tile.letter]:
            left[tile.letter] -= 1
        else:
            left[BLANK_TILE] -= 1
            blanks.append(tile)
    spare = left[BLANK_TILE] - len(resting)
    for tile in resting:
        if spare < 0 and left[tile.letter]:
            left[tile.letter] -= 1
            spare += 1
            del stays[tile]
        else:
            left[BLANK_TILE] -= 1
            blanks.append(stays[tile])
    return "".join(sorted(left.elements())), tuple(blanks)


def _milliseconds_since(started: float) -> float:
    return 1000 * (perf_counter() - started)
