"""What the training loop needs to know about a model."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from numpy.random import Generator
from torch import Tensor

from reader.vision.arrays import Floats
from training.networks import Network

Sample: TypeAlias = dict[str, Floats]  # "picture" goes into the network; the rest is for the loss


@dataclass(frozen=True)
class Recipe:
    name: str
    network: Callable[[], Network]
    samples: Callable[[Path, Generator], Iterator[Sample]]
    losses: Callable[[Tensor, dict[str, Tensor]], dict[str, Tensor]]  # by name; their sum is minimised
    settings: dict[str, Any]  # stored in the ONNX file, for the code that runs it
    batch: int
    steps: int
