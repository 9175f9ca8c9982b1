"""`python -m training MODEL`: train a model and write its weights and its 8-bit copy."""

from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import torch
import typer

from training import glance
from training.braille import recipes as braille
from training.export import export, restore
from training.lines import recipes as lines
from training.loop import Run, train
from training.quantise import quantise
from training.recipe import Recipe
from training.tiles import recipes as tiles

RECIPES = {
    recipe.name: recipe
    for kind in (braille, tiles, lines, glance)
    for recipe in vars(kind).values()
    if isinstance(recipe, Recipe)
}
app = typer.Typer(rich_markup_mode=None, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def main(
    model: Annotated[str, typer.Argument(help=f"One of: {', '.join(RECIPES)}.")],
    data: Annotated[Path, typer.Option(exists=True, help="The folder of labelled sets.")],
    out: Annotated[Path, typer.Option(help="The folder in which training/weights and models are written.")] = Path(),
    start: Annotated[Path | None, typer.Option(exists=True, help="Full weights to go on from.")] = None,
    steps: Annotated[int | None, typer.Option(help="Default: the recipe's. With 0, --start is only quantised.")] = None,
    rate: Annotated[float, typer.Option(help="Times the usual learning rate.")] = 1.0,
    seed: int = 0,
    threads: Annotated[int, typer.Option(help="Use no more than there are idle cores.")] = 2,
    workers: Annotated[int, typer.Option(help="Processes that make samples; a GPU needs many.")] = 0,
) -> None:
    """Train a model. An interrupted run goes on from its checkpoint in runs/."""
    if model not in RECIPES:
        raise typer.BadParameter(f"Choose one of: {', '.join(RECIPES)}.")
    if steps == 0 and not start:
        raise typer.BadParameter("--steps 0 needs --start.")
    recipe = RECIPES[model]
    torch.manual_seed(seed)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(0)
    network = recipe.network()
    if start:
        restore(network, start)
    checkpoint = Path("runs", f"{model}-{seed}.pt")
    weights, shipped = (out / folder / f"{model}.onnx" for folder in ("training/weights", "models"))
    for file in (checkpoint, weights, shipped):
        file.parent.mkdir(parents=True, exist_ok=True)
    train(network, recipe, Run(data, checkpoint, recipe.steps if steps is None else steps, rate, seed, workers))
    export(network, recipe, weights)
    quantise(weights, recipe.samples(data, np.random.default_rng(seed)), recipe.batch, shipped)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    app()
