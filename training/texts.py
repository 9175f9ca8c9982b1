"""Things to write: prose in several languages, source code, and the numbers and codes of daily life."""

import sysconfig
from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits, punctuation
from typing import TypeVar

from numpy.random import Generator

from reader.units import UNITS
from reader.vision.alphabet import ACCENTED, ALPHABET, SIGNS

T = TypeVar("T")
ENDINGS = ["com", "org", "net", "de", "fr", "co.uk", "io", "gov", "edu", "info"]
SUFFIXES = ["txt", "pdf", "jpg", "png", "html", "py", "csv", "docx", "log", "json", "tar.gz"]


def pick(rng: Generator, choices: list[T] | tuple[T, ...]) -> T:
    return choices[rng.integers(len(choices))]


def drawn(rng: Generator, characters: str, least: int, most: int | None = None) -> str:
    return "".join(characters[i] for i in rng.integers(len(characters), size=rng.integers(least, (most or least) + 1)))


def lines_in(paths: list[Path]) -> list[str]:
    texts = (path.read_bytes().decode("utf-8", "replace") for path in sorted(paths) if path.is_file())
    known = set(ALPHABET)
    lines = (" ".join(line.split()) for text in texts for line in text.splitlines())
    return [line for line in lines if len(line) > 2 and known.issuperset(line)]


@cache
def prose(english: bool) -> list[str]:
    paths = [path for path in Path("runs/prose").rglob("*") if not (path.suffix or path.is_symlink())]
    paths = [path for path in paths if "off" not in path.parts]  # the offensive ones
    return lines_in([path for path in paths if (path.parent.name == "fortunes" and path.name != "brasil") == english])


@cache
def source_code() -> list[str]:
    return lines_in(list(Path(sysconfig.get_path("stdlib")).glob("[a-p]*.py")))


@cache
def words(english: bool) -> list[str]:
    if english:
        return lines_in([Path("reader/solver/english.txt")])
    accented = set(ACCENTED)
    lists = [lines_in([path]) for path in sorted(Path("runs/words").rglob("*"))]
    return [word for listed in lists for word in listed[:: 1 + len(listed) // 60_000] if accented & set(word)]


def word(rng: Generator) -> str:
    if rng.random() < 0.5:
        return pick(rng, pick(rng, prose(True)).split()).strip(punctuation).lower() or "a"
    return pick(rng, words(True)).split()[0].lower()


def number(rng: Generator) -> str:
    """A count, amount, measure, date, time or telephone number."""

    def figures(least: int, most: int | None = None) -> str:
        return drawn(rng, digits, least, most)

    whole = int(10 ** rng.uniform(0, 7))
    amount = pick(rng, [f"{whole:,}.{figures(2)}", f"{whole:,}", f"{whole % 1000}.{figures(1, 3)}", str(whole)])
    if rng.random() < 0.2:
        amount = amount.translate(str.maketrans(",.", ".,"))
    match rng.integers(11):
        case 0 | 1:
            return drawn(rng, "$$€€££¥", 1) + amount
        case 2:
            return drawn(rng, "+--±~<>#", 1) + amount + drawn(rng, "%", 0, 1)
        case 3:
            return amount + drawn(rng, " ", 0, 1) + pick(rng, [*UNITS, "%", "MB"])
        case 4:
            parts = [f"{rng.integers(1, 32):02}", f"{rng.integers(1, 13):02}", str(rng.integers(1900, 2100))]
            return drawn(rng, "--/.", 1).join(parts[:: pick(rng, [1, -1])])
        case 5:
            return ":".join(
                [f"{rng.integers(24):0{rng.integers(1, 3)}}", *(figures(2) for _ in range(rng.integers(1, 3)))]
            )
        case 6 | 7:
            return drawn(rng, "   -./", 1).join(figures(2, 5) for _ in range(rng.integers(2, 5)))
        case 8:
            return figures(1, 9)
        case _:
            return amount


def token(rng: Generator) -> str:
    """A word, number, code or address, with the punctuation around it."""
    match rng.integers(20):
        case 0 | 1 | 2 | 3 | 4:
            text = number(rng)
        case 5 | 6:  # serial numbers mostly avoid the letters that look like digits
            letters = ascii_uppercase if rng.random() < 0.3 else ascii_uppercase.replace("O", "").replace("I", "")
            parts = [drawn(rng, letters + digits * rng.integers(1, 4), 2, 7) for _ in range(rng.integers(1, 4))]
            text = drawn(rng, "---/_.", 1).join(parts)
        case 7:
            text = drawn(rng, pick(rng, [digits + "abcdef"] * 3 + [digits + "ABCDEF", digits + ascii_lowercase]), 4, 12)
        case 8:
            name = drawn(rng, "._-", 1).join(word(rng) for _ in range(rng.integers(1, 3))) + drawn(rng, digits, 0, 1)
            text = f"{name}@{word(rng)}.{pick(rng, [*ENDINGS, word(rng)])}"
        case 9:
            start = pick(rng, ["https://", "www.", "/", "/", "~/", "C:\\", "", "../"])
            name = word(rng) + pick(rng, ["", "_", "-"]) + drawn(rng, digits, 0, 3)
            text = f"{start}{pick(rng, ['', word(rng) + '/'])}{name}.{pick(rng, SUFFIXES + ENDINGS)}"
        case 10:
            text = word(rng) + pick(rng, ["({})", "[{}]", "_{}", "={}", ".{}"]).format(
                pick(rng, [word(rng), rng.integers(99)])
            )
        case 11:
            text = pick(rng, [str.lower, str.lower, str.capitalize, str.upper])(pick(rng, words(False)))
        case 12:
            text = drawn(rng, pick(rng, [punctuation, SIGNS, "=+-*/&|#<>"]), 1)
        case 13:
            text = drawn(rng, pick(rng, [ALPHABET, ALPHABET[:95], ALPHABET[:95]]), 1, 6)
        case 14:  # a name in source code
            parts = [word(rng)[:8] + drawn(rng, digits, 1) * (rng.random() < 0.1) for _ in range(rng.integers(2, 4))]
            text = "_".join(parts) if rng.random() < 0.35 else parts[0] + "".join(map(str.capitalize, parts[1:]))
        case _:
            text = pick(rng, [str.lower, str.lower, str.lower, str.capitalize, str.capitalize, str.upper])(word(rng))
    if rng.random() < 0.1:
        text = pick(
            rng, ["({})", "({})", "({})", "[{}]", "{{{}}}", '"{}"', "'{}'", "“{}”", "‘{}’", "«{}»", "<{}>"]
        ).format(text)
    return text + (drawn(rng, ",,,...::;;!?", 1) if rng.random() < 0.2 else "")


def line(rng: Generator, length: int) -> str:
    """About `length` characters."""
    chance = rng.random()
    if chance < 0.62:
        text = token(rng)
        while len(text) < length:
            text += " " + token(rng)
        return text
    source = prose(True) if chance < 0.84 else prose(False) if chance < 0.91 else source_code()
    parts = pick(rng, source).split()
    text = " ".join(parts[rng.integers(1 + len(parts) // 2) :])
    if chance < 0.91 and rng.random() < 0.4:
        text = text.replace("'", "’").replace(' "', " “").replace('"', "”").replace("--", pick(rng, ["–", "—"]))
    return text.upper() if rng.random() < 0.04 else text
