"""Reading a number several times, each time cut a little differently, and counting the votes."""

from collections import defaultdict
from dataclasses import dataclass, replace

from reader.digits.lines import Writing, read
from reader.digits.numbers import Number, numbers_in
from reader.vision.recogniser import Look, Model, Transcript
from reader.vision.slots import Slot, readings
from reader.vision.warps import Pyramid

NO_NUMBER = 0.2  # odds; a doubtful number is more use than none, and is told as doubtful
ONE_POINT = 2.0  # odds; a long readout mostly has a point, and a tiny one is sooner missed than imagined
LARGE = 0.45  # of the largest number's height; a smaller one gets a single further cut
# Margins before and after, in heights; height and offset; stretch; and a network, since each makes its own mistakes.
CUTS: tuple[tuple[float, float, Look, float, Model], ...] = (
    (0.35, 0.35, Look(0.9), 1.3, "line-sign"),
    (0.8, 0.75, Look(1.1, 0.04), 1.45, "line-scene"),
    (0.6, 0.3, Look(1.0, -0.04), 1.15, "line-sign"),
    (0.3, 0.3, Look(1.2), 1.6, "line-scene"),
)


@dataclass(frozen=True)
class Vote:
    writing: Writing
    best: Transcript  # the cut that shows the winning text most clearly
    slots: list[Slot]  # its slots, filled with that text
    numbers: list[Number]
    chances: dict[tuple[str, ...], float]  # of each set of numbers that the line may hold

    @property
    def display(self) -> bool:
        return self.writing.display

    def rivals(self, index: int) -> dict[str, float]:
        """The chances for one of the numbers, its own first."""
        text = self.numbers[index].text
        chances = {text: 0.0}
        for others, chance in self.chances.items():
            rival = text if text in others else others[index] if len(others) == len(self.numbers) else " ".join(others)
            chances[rival] = chances.get(rival, 0) + chance
        return chances


def voted(pyramid: Pyramid, lines: list[Writing]) -> list[Vote]:
    """For the lines that hold a number."""
    lines = [
        line
        for line in lines
        if any(map(str.isdigit, line.transcript.text)) and (line.display or numbers_in(line.transcript.text, False))
    ]
    largest = max((line.found.band.cap for line in lines if line.transcript.confidence > 0.7), default=0)
    cuts = [[line.transcript, *line.others] for line in lines]
    for number, (before, after, look, stretch, model) in enumerate(CUTS):
        chosen = [i for i, line in enumerate(lines) if not number or line.found.band.cap > LARGE * largest]
        bands = [
            lines[i].found.band.widened(before / (1 + lines[i].whole), after / (1 + lines[i].whole)) for i in chosen
        ]
        for index, more in zip(chosen, read(pyramid, bands, look, stretch, model), strict=True):
            cuts[index].append(more)
    return [vote for line, seen in zip(lines, cuts, strict=True) if (vote := counted(line, seen)).numbers]


def counted(line: Writing, cuts: list[Transcript]) -> Vote:
    display = line.display
    chances: dict[tuple[str, ...], float] = defaultdict(float)
    clearest: dict[tuple[str, ...], tuple[float, Transcript, tuple[str, ...]]] = {}
    for seen in cuts:
        for texts, chance in readings([settled(slot, seen) for slot in seen.slots]):
            key = tuple(number.text for number in numbers_in("".join(texts), display))
            chances[key] += chance / len(cuts)
            if chance > clearest.get(key, (0,))[0]:
                clearest[key] = chance, seen, texts
    _, best, texts = clearest[max(chances, key=lambda key: chances[key] * odds_of(key, display))]
    slots = [replace(slot, chances={text: slot.chances[text]}) for slot, text in zip(best.slots, texts, strict=True)]
    return Vote(line, best, slots, numbers_in("".join(texts), display), dict(chances))


def odds_of(numbers: tuple[str, ...], display: bool) -> float:
    """Decides only which reading is given. The doubts go by the votes alone."""
    if not numbers:
        return NO_NUMBER
    return ONE_POINT if display and len(numbers) == 1 and numbers[0].count(".") == 1 and len(numbers[0]) > 5 else 1


def settled(slot: Slot, seen: Transcript) -> Slot:
    """Doubt between the letters of the words beside a number does not count."""
    letters = sum(chance for text, chance in slot.chances.items() if text.isalpha())
    return replace(slot, chances={slot.text: 1.0}) if letters > 0.9 and len(seen.text) > 5 else slot
