"""`python -m benchmarks.camera DATA [--count N] [--only PART] [--kind KIND]`: reading from a simulated camera.

The parts are aiming, voting, speed and memory. All of them look at `val` pictures.
"""

import argparse
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.simulation import SimulatedCamera, User
from reader.api import Kind, picture_reader
from reader.live.likeness import agree
from reader.live.loop import Answer, follow
from reader.live.plan import Plan
from reader.live.voting import Look
from reader.reading import Box, Hand, Reading
from reader.sources.frames import Colour, picture_of
from reader.sources.picture import Picture
from reader.sources.video import LOOKS_A_SECOND, sampled
from training.sets import labels_of

SETS: dict[Kind, tuple[str, ...]] = {
    "braille": ("braille/angelina",),
    "digits": ("digits/meters",),
    "tiles": ("tiles/finnish-loose", "tiles/english-loose", "tiles/dice"),
    "font": ("font/screens",),
}
MOST_HINTS, TIMEOUT = 10, 60
FILLS = 0.3, 1.5  # of the view's width or height, that the target takes at the start
IN_VIEW = 0.2, 0.9  # share of the target, at the start
SHAKY, NOISY, VIDEO_SECONDS = 6.0, 12.0, 2.0  # pixels a frame, grey levels, seconds


@dataclass(frozen=True)
class Scene:
    kind: Kind
    path: Path
    label: dict[str, Any]

    def colour(self) -> Colour:
        colour = cv2.imread(str(self.path))
        assert colour is not None, self.path
        return colour

    def reader(self) -> Callable[[Picture], Reading]:
        options: dict[str, Any] = {
            "braille": {"language": "ru"},
            "digits": {"first": True},
            "tiles": {"language": self.label.get("language")},
            "font": {},
        }
        return picture_reader(self.kind, **options[self.kind])

    def right(self, reading: Reading) -> bool:
        if isinstance(reading, Hand):
            return sorted(reading.letters) == sorted(self.label["letters"])
        text = reading.text.replace(",", ".") if self.kind == "digits" else reading.text
        return text.split() == self.label["text"].split()


def scenes(data: Path, kind: Kind) -> list[Scene]:
    found = [
        Scene(kind, data / name / label["file"], label)
        for name in SETS[kind]
        for label in labels_of(data / name, "val")
    ]
    return [found[index] for index in np.random.default_rng(0).permutation(len(found))]


def partly_in_view(colour: Colour, target: Box, seed: int, size: tuple[int, int] = (1280, 720)) -> SimulatedCamera:
    random, low, high = np.random.default_rng(seed), np.array(target[:2]), np.array(target[2:])
    camera = SimulatedCamera(colour, (low + high) / 2, 1.0, size, seed=seed)
    while not IN_VIEW[0] < camera.share_in_view(target) < IN_VIEW[1]:
        camera.scale = float(((high - low) / size).max() / random.uniform(*FILLS))
        camera.centre = (low + high) / 2 + random.uniform(-0.7, 0.7, 2) * size * camera.scale
    return camera


def guided(camera: SimulatedCamera, user: User, read: Callable[[Picture], Reading], kind: str) -> Reading:
    """The answer that the user gets by obeying the hints."""
    camera.before_frame = user.move
    for event in follow("camera", sampled(camera), read, Plan(kind, True, False, TIMEOUT)):
        if isinstance(event, Answer):
            return event.look.reading
        if isinstance(event, str):
            user.hints.append((camera.time, event))
    raise AssertionError("there is always an answer")


def targets(some: list[Scene]) -> Iterator[tuple[Scene, Reading, Box]]:
    """The target is what is read in the photo itself. Photos in which nothing is found have none."""
    for scene in some:
        whole = scene.reader()(picture_of("photo", scene.colour()))
        if whole.lines:
            left, top, right, bottom = zip(*(line.box for line in whole.lines), strict=True)
            yield scene, whole, (min(left), min(top), max(right), max(bottom))


def aiming(some: list[Scene], count: int | None) -> str:
    tally: Counter[str] = Counter()
    hints = []
    for seed, (scene, whole, target) in enumerate(islice(cycle(targets(some)), count or 100)):
        camera, user = partly_in_view(scene.colour(), target, seed), User(np.random.default_rng(seed).normal(0, 0.2))
        reading = guided(camera, user, scene.reader(), scene.kind)
        right = agree(whole, reading) if scene.kind == "braille" else scene.right(reading)
        hints.append(len(user.hints))
        tally.update(steady=camera.time < TIMEOUT and len(user.hints) <= MOST_HINTS, sure=reading.sure, right=right)
        tally.update(false=reading.sure and not right)
    return (
        f"of {len(hints)} starts, {tally['steady']:d} steady within {MOST_HINTS} hints, {tally['sure']:d} sure, "
        f"{tally['right']:d} right, {tally['false']:d} wrong and sure; median {statistics.median(hints):g} hints"
    )


def voting(some: list[Scene], count: int | None) -> str:
    """A video counts as wrong if any of its answers is, and as wrong and sure likewise."""
    frames, videos = [], []
    for seed, scene in enumerate(some[:count]):
        camera = SimulatedCamera.facing(scene.colour(), shake=SHAKY, noise=NOISY, seconds=VIDEO_SECONDS, seed=seed)
        answers = []
        for event in follow("video", sampled(camera), scene.reader(), Plan(scene.kind, False, True)):
            if isinstance(event, Look):
                frames.append(faults(scene, event.reading))
            elif isinstance(event, Answer):
                answers.append(faults(scene, event.look.reading))
        videos.append(np.any(answers, 0))
    single, voted = np.mean(frames, 0), np.mean(videos, 0)
    return (
        f"of {len(videos)} videos, {voted[0]:.3f} wrong and {voted[1]:.3f} wrong and sure; "
        f"of their single frames, {single[0]:.3f} and {single[1]:.3f}"
    )


def faults(scene: Scene, reading: Reading) -> tuple[bool, bool]:
    return not scene.right(reading), reading.sure and not scene.right(reading)


def speed(some: list[Scene], count: int | None) -> str:
    """The whole loop, without the time that the simulation takes."""
    rates = []
    for scene in some[: count or 10]:
        frames, read = list(sampled(SimulatedCamera.facing(scene.colour(), seconds=1.5))), scene.reader()
        read(picture_of("camera", frames[0].burst[-1]))  # loads the networks
        began = time.perf_counter()
        looks = sum(isinstance(event, Look) for event in follow("camera", frames, read, Plan(scene.kind, True, True)))
        rates.append(looks / (time.perf_counter() - began))
    return f"{statistics.median(rates):.1f} frames a second at 1280 x 720; on the slowest picture {min(rates):.1f}"


def memory(some: list[Scene], count: int | None) -> str:
    """`count` is in hundreds of frames. The scene changes every two seconds."""
    total, colours = 100 * (count or 100), [scene.colour() for scene in some[:3]]

    def turn_page(camera: SimulatedCamera) -> None:
        camera.scene = colours[int(camera.time / 2) % len(colours)]

    camera = SimulatedCamera.facing(colours[0], seconds=total / LOOKS_A_SECOND)
    camera.before_frame = turn_page
    events = follow("camera", sampled(camera), some[0].reader(), Plan(some[0].kind, True, True))
    peaks = [peak_megabytes() for event in events if isinstance(event, Look)]
    early = max(60, len(peaks) // 10)
    return f"peak {peaks[early - 1]:.0f} MB after {early} frames, and {peaks[-1]:.0f} MB after {len(peaks)}"


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    # Memory comes first, since the peak of a process never falls.
    parts = {"memory": (memory, ["digits"]), "speed": (speed, SETS), "voting": (voting, ["digits", "tiles"])}
    parts["aiming"] = aiming, SETS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, help="of starts, videos, pictures, or hundreds of frames, for each kind")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--kind", choices=SETS)
    asked = parser.parse_args()
    for name, (measure, kinds) in parts.items():
        for kind in SETS:
            fits = kind in kinds or (name == "memory" and asked.kind)
            if fits and asked.only in (None, name) and asked.kind in (None, kind):
                print(f"{name}, {kind}: {measure(scenes(asked.data, kind), asked.count)}", flush=True)


if __name__ == "__main__":
    main()
