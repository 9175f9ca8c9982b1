"""The command line. Commands import what they need when they run, so that `--help` answers at once."""

import os
import sys
import warnings
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from reader.output.terminal import show

# Each is a module of this package, with a function of the same name or, for a group of commands, a Typer `app`.
COMMANDS = ("solve", "translate", "read", "doctor")


class Commands(TyperGroup):
    """Imports and builds a command only when it is asked for."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Typer takes the names for its help, and for "Did you mean", from here.
        self.commands = {name: TyperGroup(name=name) for name in COMMANDS}

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{cmd_name}")
        holder = typer.Typer(rich_markup_mode=self.rich_markup_mode)
        if hasattr(module, "app"):
            holder.add_typer(module.app, name=cmd_name)
        else:
            holder.command()(getattr(module, cmd_name))
        return typer.main.get_group(holder).commands[cmd_name]


app = typer.Typer(
    name="reader",
    cls=Commands,
    rich_markup_mode=None,  # boxed help reads badly aloud
    pretty_exceptions_enable=False,
    add_completion=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"reader {version('reader-a11y')}")
        raise typer.Exit


@app.callback()
def reader(
    version: Annotated[bool, typer.Option("--version", callback=show_version, help="Print the version.")] = False,
) -> None:
    """An offline reader for people who cannot see the picture."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and idle BLAS threads spin
    warnings.filterwarnings("ignore", module=r"PIL\.")  # about size and odd metadata; neither is the user's concern
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: PTH123, SIM115 - None if the shell closed it
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        setattr(sys, name, stream)
    try:
        app()
    except SystemExit as stop:
        # All output is flushed as it is written. Python's own exit would take the libraries apart one by one,
        # and wait for a thread that may be stuck reading a pipe.
        os._exit(int(stop.code or 0))
