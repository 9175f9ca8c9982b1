"""How far two readings say the same."""

from rapidfuzz.distance import Indel, LCSseq

from reader.reading import Reading

SAME_PAGE = 0.96  # share of cells in common; two sure readings of one braille page may each have 2 in 100 wrong
NEAR = 0.9  # share of symbols in common; a long text is seldom read twice without a single difference
RELATED = 0.6  # share of the shorter reading that is found in the longer; two pages of one language share under half


def similarity(one: Reading, other: Reading) -> float:
    return Indel.normalized_similarity(one.spelling, other.spelling) if one.kind == other.kind else 0.0


def agree(one: Reading, other: Reading) -> bool:
    """Whether both can be right."""
    if one.kind != other.kind or not (one.lines and other.lines):
        return False
    if one.kind == "braille":
        return similarity(one, other) >= SAME_PAGE
    if one.kind == "digits":  # a lesser number or a unit may be missed in a frame, but must not be read otherwise
        ours, theirs = ({(line.text, unit) for line in it.lines for unit in (line.unit, None)} for it in (one, other))
        return one.lines[0].text == other.lines[0].text and (ours <= theirs or theirs <= ours)
    return one.text == other.text


def near(one: Reading, other: Reading) -> bool:
    return agree(one, other) or (one.kind != "digits" and bool(one.lines) and similarity(one, other) >= NEAR)


def related(one: Reading, other: Reading) -> bool:
    """Whether one may be a part of the other, or a poor reading of it."""
    ours, theirs = one.spelling, other.spelling
    share = 1 if one.kind == "digits" else RELATED  # 1250 and 1256 are two numbers
    return one.kind == other.kind and LCSseq.similarity(ours, theirs) >= share * min(len(ours), len(theirs)) > 0
