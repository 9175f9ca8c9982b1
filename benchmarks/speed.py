"""`python -m benchmarks.speed DATA [KIND...]`: how fast and how well each kind is read, beside other engines.

The other engines run through `tools/peer.py` beside DATA: RapidOCR if PEER_PYTHON names a Python that has it, and
Tesseract if it is installed. They read no braille, but their time on the same files is a yardstick. With `--quick`
among the kinds, accuracy and Tesseract are left out.

Nothing large is imported or made here, because a parent's memory counts towards its children's peaks.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

FLOOR = [sys.executable, "-c", "import typer, numpy, cv2, onnxruntime, PIL.Image"]
READER = [str(Path(sys.executable).with_name("reader"))]
SINGLES, BATCH, LARGE_BATCH = 3, 24, 12  # pictures: one to a process or a call, and in a batch of stored or large ones
# Given the tools' folder, an engine, a kind, options and photos, it prints the usual time of a call after the first.
CALLS = """
import json, statistics, sys, time
tools, engine, kind, options, *photos = sys.argv[1:]
if engine == "reader":
    import reader
    calls = (reader.read(photo, kind, **json.loads(options)) for photo in photos)
else:
    sys.path.append(tools)
    import peer
    calls = peer.rapidocr_words(photos) if engine == "RapidOCR" else peer.tesseract_words(photos, kind)
ends = [time.perf_counter() for _ in calls]
print(statistics.median(end - start for start, end in zip(ends, ends[1:])))
"""


@dataclass(frozen=True)
class Case:
    folder: str
    changes: tuple[str, ...] = ()  # see `benchmarks.large`
    language: str | None = None
    options: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return self.folder.split("/")[0]


LARGE = ("12", "50", "tenfold")
CASES = (
    Case("braille/angelina", LARGE, "ru"),
    Case("tiles/dice", LARGE),
    Case("tiles/dice", options=("--solve",)),
    Case("digits/meters", LARGE),
    Case("digits/house-numbers"),
    Case("font/screens", LARGE),
)


@dataclass(frozen=True)
class Times:
    """In seconds for one picture."""

    process: float
    batch: float
    call: float
    megabytes: float


def run(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3, 4):
        sys.exit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def engines(data: Path) -> dict[str, list[str]]:
    """The command of each, ours first."""
    script, found = str(data.parent / "tools/peer.py"), {"reader": READER}
    if python := os.environ.get("PEER_PYTHON"):
        found["RapidOCR"] = [python, script, "rapidocr"]
    if shutil.which("tesseract"):
        found["Tesseract"] = [sys.executable, script, "tesseract"]
    return found


def timed(data: Path, name: str, start: list[str], case: Case, photos: list[str], batch: int) -> Times:
    ours = name == "reader"
    options = [*case.options, *(["--language", case.language] if case.language else [])] if ours else []
    command = [*start, "read", case.kind, *options, "--json"]
    some = photos[:: max(1, len(photos) // SINGLES)][:SINGLES]
    singles = [run([*command, photo])[0] for photo in some]
    if name == "Tesseract" and len(photos) == SINGLES:
        # It starts anew for each picture, and takes up to half a minute over a large one. So these times stand for all.
        return Times(median(singles), mean(singles), median(singles), 0)
    python = [sys.executable if ours else start[0], "-c", CALLS, str(data.parent / "tools"), name, case.kind]
    call = subprocess.check_output(
        [*python, json.dumps({"language": case.language} if case.language else {}), some[0], *some]
    )
    seconds, megabytes = run([*command, *islice(cycle(photos), batch)])
    return Times(median(singles), seconds / batch, float(call), megabytes)


def compare(data: Path, title: str, commands: dict[str, list[str]], case: Case, photos: list[str], batch: int) -> None:
    times = {name: timed(data, name, start, case, photos, batch) for name, start in commands.items()}
    own = times.pop("reader")
    print(
        f"{' '.join([case.folder, *case.options])}, {title}:",
        f"{own.process * 1000:.0f} ms as a whole process, {own.batch * 1000:.0f} in a batch,",
        f"{own.call * 1000:.0f} from Python; {own.megabytes:.0f} MB",
    )
    for name, other in times.items():
        ratios = other.process / own.process, other.batch / own.batch, other.call / own.call
        print("  {:.1f}, {:.1f} and {:.1f} times as fast as".format(*ratios), name, flush=True)


def accuracy(data: Path, case: Case, commands: dict[str, list[str]]) -> None:
    for name, command in commands.items():
        if name == "reader" or case.kind != "braille":
            score = [
                sys.executable,
                data.parent / "tools/score.py",
                data / case.folder,
                "--reader",
                shlex.join(command),
            ]
            figures = json.loads(subprocess.check_output(list(map(str, score))))
            print(f"  {name}: right {figures['right']}, wrong and sure {figures['wrong_and_sure']}", flush=True)


def main(data: Path, words: list[str]) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for the floor and the peers too
    quick, kinds = "--quick" in words, set(words) - {"--quick"}
    commands = {name: start for name, start in engines(data).items() if not (quick and name == "Tesseract")}
    print(f"Importing the libraries alone takes {median(run(FLOOR)[0] for _ in range(7)) * 1000:.0f} ms.")
    for case in (case for case in CASES if case.kind in kinds or not kinds):
        labels = map(json.loads, (data / case.folder / "labels.jsonl").read_text("utf-8").splitlines())
        photos = [str(data / case.folder / label["file"]) for label in labels if label["split"] == "val"]
        photos = photos[:: max(1, len(photos) // BATCH)][:BATCH]
        run([*READER, "read", case.kind, *case.options, *photos])  # fills the caches
        compare(data, "as stored", commands, case, photos, BATCH)
        if not (quick or case.options):
            accuracy(data, case, commands)
        for change in case.changes:
            with tempfile.TemporaryDirectory() as scratch:
                some = photos[:: len(photos) // SINGLES][:SINGLES]
                subprocess.run([sys.executable, "-m", "benchmarks.large", change, scratch, *some], check=True)
                large = sorted(map(str, Path(scratch).iterdir()))
                compare(data, change + " megapixels" * change.isdigit(), commands, case, large, LARGE_BATCH)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
