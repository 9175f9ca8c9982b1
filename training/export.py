"""Between PyTorch and the ONNX files in models/."""

import json
import warnings
from pathlib import Path

import onnx
import torch

from training.networks import Network
from training.recipe import Recipe


def export(network: Network, recipe: Recipe, path: Path) -> None:
    """Write the network with its weights unfused and under their own names, so that `restore` can read them back.

    ONNX Runtime fuses them when it loads the file.
    """
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(network.example),),
            path,
            dynamo=False,  # the newer exporter records the paths of the source files in the model
            do_constant_folding=False,
            input_names=["picture"],
            output_names=["maps"],
            dynamic_axes={
                "picture": {0: "count", 2: "height", 3: "width"},
                "maps": {0: "count", 2: "rows", 3: "columns"},
            },
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"settings": json.dumps(recipe.settings)})
    onnx.save(model, path)


def restore(network: Network, path: Path) -> None:
    """Load the weights of an exported network, to train it further."""
    stored = {item.name: torch.tensor(onnx.numpy_helper.to_array(item)) for item in onnx.load(path).graph.initializer}
    counters = {name: value for name, value in network.state_dict().items() if name.endswith("num_batches_tracked")}
    network.load_state_dict(stored | counters)
