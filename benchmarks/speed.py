"""`python -m benchmarks.speed DATA [KIND...]`: how fast and how well each kind is read, beside other engines.

Times are also given in floors. A floor is the time that Python takes to import the libraries and do nothing.
The other engines run through `tools/peer.py` beside DATA: RapidOCR if PEER_PYTHON names a Python that has it, and
Tesseract if it is installed.
"""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FLOOR = [sys.executable, "-c", "import typer, numpy, cv2, onnxruntime, PIL.Image"]
READER = [str(Path(sys.executable).with_name("reader"))]
SINGLES, BATCH = 3, 12  # pictures that are read one to a process, and in one batch
API = """
import json, reader, statistics, sys, time
def seconds(photo):
    began = time.perf_counter()
    reader.read(photo, sys.argv[1], **json.loads(sys.argv[2]))
    return time.perf_counter() - began
print(statistics.median(map(seconds, sys.argv[3:])))
"""
# Enlarging and compressing run in a child, because a parent's memory counts towards its children's peaks.
ENLARGE = """
import numpy, sys
from PIL import Image
pixels, folder, *photos = sys.argv[1:]
for number, photo in enumerate(photos):
    image = Image.open(photo).convert("RGB")
    scale = (float(pixels) / image.width / image.height) ** 0.5
    values = numpy.asarray(image.resize([round(side * scale) for side in image.size], Image.Resampling.BICUBIC))
    grain = numpy.random.default_rng(number).integers(0, 7, (*values.shape[:2], 1), numpy.uint8)
    Image.fromarray(numpy.maximum(values, 6) - grain).save(f"{folder}/{number}.jpg", quality=92)
"""
TENFOLD = """
import sys
from PIL import Image
folder, *photos = sys.argv[1:]
for number, photo in enumerate(photos):
    image = Image.open(photo).convert("RGB")
    many = Image.new("RGB", (2 * image.width, 5 * image.height))
    for place in range(10):
        many.paste(image, (place % 2 * image.width, place // 2 * image.height))
    many.save(f"{folder}/{number}.jpg", quality=95)
"""


@dataclass(frozen=True)
class Case:
    folder: str
    megapixels: tuple[int, ...] = ()  # to which its pictures are also enlarged; they are then laid tenfold too
    language: str | None = None
    options: tuple[str, ...] = ()


CASES = (
    Case("braille/angelina", (12, 50), "ru"),
    Case("braille/angelina-uploads", language="ru"),
    Case("tiles/dice", (12, 50), options=("--solve",)),
    Case("tiles/grids"),
    Case("digits/meters", (12, 50)),
    Case("digits/house-numbers"),
    Case("digits/displays"),
    Case("font/screens", (12, 50)),
)


def run(command: list[str]) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3, 4):
        sys.exit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def peers(data: Path, kind: str) -> dict[str, list[str]]:
    script = str(data.parent / "tools/peer.py")
    found = {}
    if python := os.environ.get("PEER_PYTHON"):  # it reads no braille, but its time on the same files is a yardstick
        found["RapidOCR"] = [python, script, "rapidocr"]
    if kind == "font" and shutil.which("tesseract"):
        found["Tesseract"] = [sys.executable, script, "tesseract"]
    return found


def measure(name: str, case: Case, photos: list[str], others: dict[str, list[str]]) -> None:
    kind = case.folder.split("/")[0]
    own = [*READER, "read", kind, *case.options, *(["--language", case.language] if case.language else [])]
    commands = {"reader": own} | {peer: [*command, "read", kind, "--json"] for peer, command in others.items()}
    run([*own, photos[0]])  # fills the caches
    floors, singles = [], []
    for photo in photos[:SINGLES]:
        floors.append(run(FLOOR)[0])
        singles.append([run([*command, photo]) for command in commands.values()])
    floor, times = (
        statistics.median(floors),
        [statistics.median(s for s, _ in one) for one in zip(*singles, strict=True)],
    )
    batches = [run([*command, *photos * 2]) for command in commands.values()]
    options = json.dumps({"language": case.language} if case.language else {})
    call = float(subprocess.check_output([sys.executable, "-c", API, kind, options, *photos]))
    each = batches[0][0] / (2 * len(photos))
    print(
        f"{name}: floor {floor * 1000:.0f} ms;",
        f"whole process {times[0] / floor:.2f} floors;",
        f"batch {each / floor:.2f} a picture;",
        f"Python call {call / floor:.2f};",
        f"memory {max(batches[0][1], *(one[0][1] for one in singles)):.0f} MB",
        flush=True,
    )
    for peer, single, (batch, _) in zip(others, times[1:], batches[1:], strict=True):
        print(f"  {single / times[0]:.1f} times as fast as {peer} as a process, {batch / batches[0][0]:.1f} in a batch")


def accuracy(data: Path, case: Case, commands: dict[str, list[str]]) -> None:
    for name, command in commands.items():
        if name != "reader" and case.folder.startswith("braille"):
            continue
        score = [sys.executable, data.parent / "tools/score.py", data / case.folder, "--reader", shlex.join(command)]
        figures = json.loads(subprocess.check_output(list(map(str, score))))
        print(f"  {name}: right {figures['right']}, wrong and sure {figures['wrong_and_sure']}", flush=True)


def main(data: Path, kinds: list[str]) -> None:
    """With `--quick` among the kinds, accuracy is left out."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for the floor and the peers too
    for case in CASES:
        kind = case.folder.split("/")[0]
        if set(kinds) - {"--quick"} and kind not in kinds:
            continue
        labels = map(json.loads, (data / case.folder / "labels.jsonl").read_text("utf-8").splitlines())
        photos = [str(data / case.folder / label["file"]) for label in labels if label["split"] == "val"]
        photos = photos[:: max(1, len(photos) // BATCH)][:BATCH]
        measure(f"{case.folder}, as stored", case, photos, peers(data, kind))
        if "--quick" not in kinds:
            accuracy(data, case, {"reader": READER} | peers(data, kind))
        changes = {f"{size} megapixels": [ENLARGE, f"{size}e6"] for size in case.megapixels}
        for name, change in (changes | {"tenfold": [TENFOLD]} if changes else {}).items():
            with tempfile.TemporaryDirectory() as scratch:
                subprocess.run([sys.executable, "-c", *change, scratch, *photos[:: BATCH // SINGLES]], check=True)
                large = sorted(map(str, Path(scratch).iterdir()))
                measure(f"{case.folder}, {name}", case, large, peers(data, kind))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
