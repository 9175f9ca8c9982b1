"""Measures the solver: `python benchmarks/solver.py`. Needs the word lists, hands and checker in ../shared.

Every hand goes through the command line, and every grid through the outside checker. Fresh hands are seeded.
"""

import json
import random
import runpy
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from reader.solver import Solver, word_list_for
from reader.solver.wordlists import ENGLISH

SHARED = Path(__file__).resolve().parents[2] / "shared"
TILES = SHARED / "data" / "tiles"
ENABLE, FINNISH = TILES / "words" / "enable1.txt", TILES / "words" / "finnish.txt"
READER = [sys.executable, "-m", "reader", "solve"]
FLOOR = "import numba\n\n@numba.njit(cache=True)\ndef after(x):\n    return x + 1\n\nafter(1)\n"

SECONDS = 0.5  # for each fresh hand, so that the few that are neither solved nor refuted do not take up the run
PROCESSES = 11
GAMES = 20


def bag(counts: str) -> str:
    return "".join(entry[0] * int(entry[1:]) for entry in counts.split())


# The tiles of Bananagrams.
BAG = bag("A13 B3 C3 D6 E18 F3 G4 H3 I12 J2 K2 L5 M3 N8 O11 P3 Q2 R9 S6 T9 U6 V3 W3 X2 Y3 Z2")
# 144 tiles, roughly as common as the letters are in Finnish text.
FINNISH_BAG = bag("A16 B1 D1 E12 G1 H3 I15 J3 K8 L8 M4 N12 O8 P3 R3 S10 T14 U7 V3 Y3 Ä7 Ö2")


def drawn(size: int, count: int, tiles: str = BAG) -> list[str]:
    chance = random.Random(size)
    return ["".join(chance.sample(tiles, size)) for _ in range(count)]


def with_vowels(size: int, vowels: int, count: int) -> list[str]:
    some = drawn(vowels, count, "".join(tile for tile in BAG if tile in "AEIOU"))
    others = drawn(size - vowels, count, "".join(tile for tile in BAG if tile not in "AEIOU"))
    return [one + other for one, other in zip(some, others, strict=True)]


def measure(sets: dict[str, list[str]], words: Path, seconds: float = SECONDS) -> list[dict[str, Any]]:
    """Solve all the hands in one process, check them, and print a line for each set."""
    hands = [hand for group in sets.values() for hand in group]
    command = [*READER, "-", "--json", "--time", str(seconds), *(["--words", str(words)] if words != ENGLISH else [])]
    done = subprocess.run(command, input="\n".join(hands), capture_output=True, encoding="utf-8")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    fault = runpy.run_path(str(SHARED / "tools" / "check_solver.py"))["fault"]
    known = set(words.read_text("utf-8").upper().split())
    for hand, result in zip(hands, results, strict=True):
        if problem := fault(hand, result, known):
            sys.exit(f"{hand}: {problem}")
    remaining = iter(results)
    for name, group in sets.items():
        mine = [next(remaining) for _ in group]
        show(name, [result["verdict"] for result in mine], [result["search_ms"] for result in mine])
    return results


def show(name: str, verdicts: Sequence[str], times: Sequence[float]) -> None:
    counts = Counter(verdicts)
    tenth = sorted(times)[len(times) * 9 // 10]
    figures = (len(verdicts), counts["solved"], counts["impossible"], counts["not found"])
    print(f"| {name} | {' | '.join(map(str, figures))} | {median(times):.3f} | {tenth:.2f} |", flush=True)


def wall_ms(command: Sequence[str | Path]) -> float:
    started = time.perf_counter()
    subprocess.run(command, capture_output=True)
    return 1000 * (time.perf_counter() - started)


def whole_process(hands: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        floor = Path(folder, "floor.py")
        floor.write_text(FLOOR)
        wall_ms([sys.executable, floor])
        pairs = [(wall_ms([*READER, hand, "--words", ENABLE]), wall_ms([sys.executable, floor])) for hand in hands]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    print(f"One 21-tile hand as a process: {ours:.0f} ms. Numba's floor: {theirs:.0f} ms. Ratio: {ours / theirs:.2f}.")


def games() -> None:
    """Lay 21 tiles, and add 10 more one at a time."""
    solver = Solver(word_list_for("en"))
    solver.compile()
    turns = []
    for tiles in drawn(31, GAMES):
        solution = solver.solve(tiles[:21], seconds=SECONDS)
        for tile in tiles[21:]:
            solution = solver.solve(solution.unused + tile, solution.rows, SECONDS)
            turns.append(solution)
    show("shipped list, --keep, one new tile", [turn.verdict for turn in turns], [turn.search_ms for turn in turns])
    moved = sorted(Counter(len(turn.moved) for turn in turns).items())
    print("\nTiles moved with --keep:", ", ".join(f"{tiles} in {count} turns" for tiles, count in moved) + ".")


def main() -> None:
    if not TILES.is_dir():
        sys.exit(f"The word lists and hands are not in {TILES}.")
    given = (TILES / "hands.txt").read_text("utf-8").split()
    by_size = {size: [hand for hand in given if len(hand) == size] for size in sorted(set(map(len, given)))}
    print("| hands | count | solved | impossible | not found | median ms | 90% ms |\n|---|---|---|---|---|---|---|")
    measure({f"hands.txt, {size} tiles": hands for size, hands in by_size.items()}, ENABLE, 5)
    fresh = {f"fresh, {size} tiles": drawn(size, 100) for size in (2, 3, 4, 6, 8, 10, 12, 15, 21, 50)}
    fresh["fresh, 144 tiles of a double set"] = drawn(144, 100, BAG * 2)
    fresh["fresh, 1,000 tiles"] = drawn(1000, 10, BAG * 8)
    for size, vowels in ((12, 2), (21, 4), (21, 3), (21, 2), (50, 8)):
        fresh[f"{size} tiles, {vowels} vowels"] = with_vowels(size, vowels, 20)
    measure(fresh, ENABLE)
    measure({f"Finnish, {size} tiles": drawn(size, 100, FINNISH_BAG * 2) for size in (7, 12, 21, 144)}, FINNISH)
    shipped = measure({"shipped list, 21 tiles": drawn(21, 200)}, ENGLISH)
    games()
    everyday = set(ENGLISH.read_text("utf-8").upper().split("\n\n")[0].split())
    solved = [result for result in shipped if result["solved"]]
    plain = sum(all(word["word"] in everyday for word in result["words"]) for result in solved)
    print(f"Everyday words only: {plain} of {len(solved)} solved hands.")
    whole_process(by_size[21][:PROCESSES])


if __name__ == "__main__":
    main()
