"""Each line is completed by the real shell: bash and zsh on a terminal, fish and PowerShell when asked to."""

import os
import re
import select
import shutil
import subprocess
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")

FOLDER = Path(__file__).parent.parent / "completions"
COMPLETED = {
    "reader tr": "translate",
    "reader --v": "--version",
    "reader read bra": "braille",
    "reader read braille --si": "--side",
    "reader read braille --side ba": "back",
    "reader read braille page.jpg --as u": "unicode",
    "reader read --speak digits --fi": "--first",
    "reader read tiles --fi": "--fi",
    "reader read --cam": "--camera",
    "reader read pa": "page.jpg",
    "reader read font --json pa": "page.jpg",
    "reader read font my": "my scan.png",
    "reader read --watch ti": "tiny.txt",
    "reader solve --words ti": "tiny.txt",
    "reader translate --no-s": "--no-speak",
}
JOINED = {"reader read braille --side=ba": "--side=back"}  # PowerShell does not complete this form


def run(command, folder):
    environment = os.environ | {"HOME": str(folder.parent), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True).stdout


def typed(command, setup, lines, folder):
    """Type each line, Tab and Enter, to a stand-in for the program that prints its last argument."""
    keyboard, terminal = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder.parent), "TERM": "dumb"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    shell = subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **streams)

    def answer(keys):
        os.write(keyboard, keys.encode())
        screen = ""
        while not (found := re.search(r"<<([^%]*?)>>.*ready:", screen, re.DOTALL)):
            assert select.select([keyboard], [], [], 30)[0], screen
            screen += os.read(keyboard, 4096).decode()
        return found[1]

    try:
        answer(f"""{setup}; PS1=ready:; reader() {{ printf '<<%s>>\\n' "${{@: -1}}"; }}; reader start\n""")
        return [answer(f"{line}\t\n") for line in lines]
    finally:
        shell.kill()
        shell.wait()
        os.close(keyboard)
        os.close(terminal)


def bash(lines, folder):
    return typed(["bash", "--norc", "-i"], f"source '{FOLDER}/reader'", lines, folder)


def zsh(lines, folder):
    return typed(["zsh", "-fi"], f"fpath=('{FOLDER}' $fpath); autoload compinit; compinit -uD", lines, folder)


def fish(lines, folder):
    def offered(line):
        rows = run(["fish", "--no-config", "-c", f"source '{FOLDER}/reader.fish'; complete -C '{line}'"], folder)
        exact = (row for row in rows.splitlines() if row.startswith(line.split()[-1]))  # fish adds loose matches
        return ",".join(row.split("\t")[0] for row in exact)

    return [offered(line) or line.split()[-1] for line in lines]


def pwsh(lines, folder):
    asks = (f"(TabExpansion2 '{line}' {len(line)}).CompletionMatches.ListItemText -join ','" for line in lines)
    rows = run(["pwsh", "-NoProfile", "-Command", f". '{FOLDER}/reader.ps1'; {'; '.join(asks)}"], folder)
    return [row or line.split()[-1] for line, row in zip(lines, rows.splitlines(), strict=True)]


@pytest.mark.parametrize("shell", [bash, zsh, fish, pwsh])
def test_tab_completes_commands_options_choices_and_files(shell, tmp_path):
    if not shutil.which(shell.__name__):
        pytest.skip(f"{shell.__name__} is not installed")
    folder = tmp_path / "photos"
    folder.mkdir()
    for name in ("page.jpg", "my scan.png", "tiny.txt", "bad.jpg"):
        (folder / name).touch()
    expected = COMPLETED if shell is pwsh else COMPLETED | JOINED
    assert dict(zip(expected, shell(list(expected), folder), strict=True)) == expected
