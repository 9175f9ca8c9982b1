"""`python -m scripts.manuals` writes man/ and completions/ from the command tree."""

from pathlib import Path

from scripts.completions import completions
from scripts.pages import pages
from scripts.tree import command_tree

ROOT = Path(__file__).parent.parent


def generated() -> dict[Path, str]:
    root = command_tree()
    return {ROOT / name: text for name, text in (pages(root) | completions(root)).items()}


def present() -> list[Path]:
    return [*ROOT.glob("man/*"), *ROOT.glob("completions/*")]


def main() -> None:
    files = generated()
    for path in present():
        path.unlink()
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
