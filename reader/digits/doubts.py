"""Why a number might be read wrong, and what to do about it."""

import re
from collections import Counter

import numpy as np

from reader.digits.ends import open_edges
from reader.digits.lines import Writing
from reader.digits.votes import Vote
from reader.sentences import listed
from reader.vision.strips import Band
from reader.vision.warps import Pyramid

NO_NUMBER = "No number found. Hold the camera about 20 centimetres from it, and tilt it a little against glare."
MORE = "More numbers are in view than were read. Move the camera closer, or use reader read font."
SURE = 0.65  # share of the votes for the whole number; every odd cut takes some from a right reading
SURE_POINT = 0.1  # probability of a rival that differs in its point or sign alone: that error is the worst
SURE_WHOLE = 0.05  # probability of a space within it; the networks seldom see the gap between two readouts
SURE_PRESENCE = 0.7
DECISIVE = 2.5  # logit for the way up
TURNABLE, TURNABLE_SEGMENTS = "01689-", "0125689.:-"  # these are still a number upside down
CROPPED = 0.5  # of the picture's width and of its height; a number that fills so much was cut out on purpose
SMALL = 9  # pixels to a digit's height in the picture itself


def least_belief(text: str) -> float:
    """Much in any picture looks like one digit, and most of all like a 1 or a 0."""
    return 0.72 if text and (len(text) == 1 or set(text) <= set("10.-")) else 0.42


def about(vote: Vote, index: int, place: Band, pyramid: Pyramid) -> tuple[str, ...]:
    """About one of a line's numbers, which lies at `place`."""
    writing, text = vote.writing, vote.numbers[index].text
    return (*cut_off(writing, text, place, pyramid), *way_up(vote, text), *unclear(writing, text, vote.rivals(index)))


def dash(text: str) -> str:
    return f"A dash stands before {text.lstrip('-')}, and may or may not be a minus sign. Take the picture again."


def larger(text: str) -> str:
    return f"Larger writing, {text}, is no plain number and is left out. Try reader read font."


def unclear(writing: Writing, text: str, chances: dict[str, float]) -> list[str]:
    own = chances.pop(text)
    advice = "Move the camera closer." if writing.found.band.cap < SMALL else "Hold still, and tilt against glare."
    for rival, chance in chances.items():
        if re.sub(r"\W", "", rival) == re.sub(r"\W", "", text) and chance > SURE_POINT:
            marks = set(Counter(rival) - Counter(text)) | set(Counter(text) - Counter(rival))
            mark = "decimal point" if marks <= set(".,") else "sign" if marks <= set("+-") else "punctuation"
            return [f"The {mark} is unclear: {text} may be {rival}. {advice}"]
    parted = {rival: chance for rival, chance in chances.items() if " " in rival and text in rival.replace(" ", "")}
    if writing.display and sum(parted.values()) > SURE_WHOLE:
        return [f"The number {text} may be two readouts side by side. Move closer to the one that you want."]
    if own >= SURE and writing.found.presence >= SURE_PRESENCE and writing.found.band.cap >= SMALL - 2:
        return []
    rival = max(chances, key=lambda rival: chances[rival], default="")
    return [
        f"The number {text} may be {rival}. {advice}"
        if rival and own < SURE
        else f"The number {text} is faint. {advice}"
    ]


def way_up(vote: Vote, text: str) -> list[str]:
    if vote.writing.lead > DECISIVE or not set(text) <= set(TURNABLE_SEGMENTS if vote.display else TURNABLE):
        return []
    rival = text[::-1].translate(str.maketrans("69", "96"))
    advice = "Get more of its surroundings into the picture."
    return [f"If the picture is upside down, {text} is {rival}. {advice}"] if rival != text else []


def cut_off(writing: Writing, text: str, place: Band, pyramid: Pyramid) -> list[str]:
    size = np.array(pyramid.picture.size)
    if writing.whole or (np.ptp(writing.found.band.corners(), axis=0) > CROPPED * size).all():
        return []
    edges = open_edges(pyramid, place, text, writing.display)
    return [f"The {listed(edges)} of the number may be cut off. Move the camera back."] if edges else []
