"""The training loop and the export, and that the labels of generated scenes tell the truth."""

import json
from dataclasses import replace

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="training needs the `train` extra")
onnx = pytest.importorskip("onnx", reason="training needs the `train` extra")

from reader.braille.cells import DOT_PLACES  # noqa: E402
from reader.vision.network import onnxruntime  # noqa: E402
from reader.vision.spots import decode  # noqa: E402
from training.__main__ import RECIPES  # noqa: E402
from training.braille.crops import random_view  # noqa: E402
from training.braille.embossing import Grid  # noqa: E402
from training.braille.recipes import CLOSE, SURVEY  # noqa: E402
from training.braille.sheet import Sheet  # noqa: E402
from training.export import export, restore  # noqa: E402
from training.loop import Run, train  # noqa: E402
from training.networks import MapNetwork, Shape  # noqa: E402
from training.quantise import quantise  # noqa: E402
from training.spotting import spot_targets  # noqa: E402


@pytest.mark.parametrize("seed", range(10))
def test_the_dots_of_a_mirrored_and_turned_view_are_where_its_labels_say(seed):
    rng = np.random.default_rng(seed)
    cells = Grid(origin=(20, 30)).place(rng.integers(1, 64, (11, 18)))
    grey = np.full((512, 512), 200, np.uint8)
    for x, y in cells.dot_places().round().astype(int):
        grey[y - 3 : y + 4, x - 3 : x + 4] = 0
    view = random_view(rng, Sheet(grey, cells), True, CLOSE)
    seen = view.front
    steps = (np.array(DOT_PLACES) * seen.sizes[:, None] / (2, 3)) @ (1, 1j) * np.exp(1j * seen.angles)[:, None]
    places = (seen.centres @ (1, 1j))[:, None] + steps
    inside = (np.abs(places.real - 96) < 60) & (np.abs(places.imag - 80) < 50)
    dark = view.grey[places.imag[inside].round().astype(int), places.real[inside].round().astype(int)] < 120
    assert (dark == seen.dots[inside]).mean() > 0.97


def test_targets_decode_to_the_symbols_that_made_them():
    centres, sizes, angles = np.array([(30.5, 41), (70, 44.2)]), np.array([(18, 27), (20, 30)]), np.array([0.1, -0.2])
    targets = spot_targets((96, 128), centres, sizes, angles, partial=False)
    spots = decode(np.vstack([20 * targets["heat"] - 10, targets["geometry"]]), 0.5)
    assert np.column_stack([spots.centres, spots.sizes, spots.angles]) == pytest.approx(
        np.column_stack([centres, sizes, angles]), abs=1e-3
    )


def test_a_network_learns_and_comes_back_whole_from_its_export(tmp_path):
    def samples(_, rng):
        while True:
            yield {"picture": rng.normal(rng.normal(), 0.3, (1, 32, 32)).astype(np.float32)}

    def losses(maps, batch):
        return {"brightness": (maps - torch.nn.functional.avg_pool2d(batch["picture"], 8)).square().mean()}

    torch.manual_seed(0)
    shape = Shape(1, (4, 4, 8, 8), (0, 1, 1, 1), 1)
    recipe = replace(SURVEY, samples=samples, losses=losses)
    network, copy = MapNetwork(shape), MapNetwork(shape)
    train(network, recipe, Run(tmp_path, tmp_path / "checkpoint", 200, 1.0, 0, 0))
    export(network, recipe, tmp_path / "model.onnx")
    restore(copy, tmp_path / "model.onnx")

    picture = np.full((1, 1, 32, 32), 0.7, np.float32)
    answer = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"picture": picture})[0]
    assert answer.mean() == pytest.approx(0.7, abs=0.15)
    assert copy.eval()(torch.tensor(picture)).detach().numpy() == pytest.approx(answer, abs=1e-4)

    quantise(tmp_path / "model.onnx", samples(None, np.random.default_rng(1)), 16, tmp_path / "small.onnx")
    small = onnxruntime.InferenceSession(tmp_path / "small.onnx")
    assert small.run(None, {"picture": picture})[0] == pytest.approx(answer, abs=0.1)
    assert json.loads(small.get_modelmeta().custom_metadata_map["settings"]) == recipe.settings


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=list(RECIPES))
def test_training_can_go_on_from_the_shipped_model(recipe, example):
    network = recipe.network()
    restore(network, example.parent.parent / "training/weights" / f"{recipe.name}.onnx")
    assert network.head.weight.abs().sum() > 0


@pytest.mark.parametrize("name", RECIPES)
def test_the_shipped_model_is_made_from_the_kept_weights_and_cannot_overflow(name, example):
    full, shipped = (
        onnx.load(example.parent.parent / folder / f"{name}.onnx").graph for folder in ("training/weights", "models")
    )
    kept, small = (
        {one.name: onnx.numpy_helper.to_array(one) for one in graph.initializer} for graph in (full, shipped)
    )
    assert (small["head.weight"] == kept["head.weight"]).all()
    largest = max(abs(small[node.input[3]].astype(int)).max() for node in shipped.node if node.op_type == "QLinearConv")
    assert 2 * 255 * largest < 2**15  # without VNNI, two products are added in 16 bits
