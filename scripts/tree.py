"""The commands of the program, as plain data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import typer

from reader.cli import app


@dataclass(frozen=True)
class Parameter:
    names: tuple[str, ...]  # none for an argument
    value: str  # what stands for the value; empty for a flag
    help: str
    choices: tuple[str, ...]
    default: str
    variable: str | None


@dataclass(frozen=True)
class Command:
    path: str  # such as "reader read braille"
    help: str
    usage: str
    arguments: tuple[Parameter, ...]
    options: tuple[Parameter, ...]
    children: tuple["Command", ...]

    @property
    def name(self) -> str:
        return self.path.split()[-1]

    def walk(self) -> Iterator["Command"]:
        yield self
        for child in self.children:
            yield from child.walk()


def command_tree() -> Command:
    return _command(typer.main.get_command(app), "reader", None)


def _command(command: Any, name: str, parent: Any) -> Command:
    context = command.context_class(command, parent, name, **command.context_settings)
    parameters = [_parameter(parameter) for parameter in command.get_params(context)]
    arguments = tuple(parameter for parameter in parameters if not parameter.names)
    names = getattr(command, "commands", ())
    return Command(
        path=f"{parent.command_path} {name}" if parent else name,
        help=command.help,
        usage=" ".join(
            ["[OPTIONS]", command.subcommand_metavar] if names else ["[OPTIONS]", *(a.value for a in arguments)]
        ),
        arguments=arguments,
        options=tuple(parameter for parameter in parameters if parameter.names),
        children=tuple(_command(command.get_command(context, child), child, context) for child in names),
    )


def _parameter(parameter: Any) -> Parameter:
    names = [*sorted(parameter.opts, key=len), *parameter.secondary_opts]
    choices = tuple(getattr(parameter.type, "choices", ()))
    flag = getattr(parameter, "is_flag", False)
    return Parameter(
        names=tuple(names) if parameter.param_type_name == "option" else (),
        value="" if flag else "|".join(choices) or parameter.metavar,
        help=parameter.help,
        choices=choices,
        default="" if flag or parameter.default is None else str(parameter.default),
        variable=parameter.envvar,
    )
