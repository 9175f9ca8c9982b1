"""The small convolutional networks: for maps of a picture, for lines of text, and for one small crop."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

Pair: TypeAlias = int | tuple[int, int]


@dataclass(frozen=True)
class Shape:
    inputs: int
    widths: tuple[int, int, int, int]  # channels at strides 2, 4, 8 and 16
    depths: tuple[int, int, int, int]  # residual layers at strides 4, 8 and 16, then at stride 8 after the merge
    outputs: int


def layer(inputs: int, outputs: int, kernel: Pair = 3, stride: Pair = 1, **options: Any) -> nn.Sequential:
    options.setdefault("padding", np.floor_divide(kernel, 2).tolist())
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, bias=False, **options), nn.BatchNorm2d(outputs))


class Residual(nn.Module):
    def __init__(self, width: int, **options: Any) -> None:
        super().__init__()
        self.branch = layer(width, width, **options)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(self.branch(features) + features, inplace=True)


def stage(inputs: int, outputs: int, depth: int, kernel: int = 3, stride: Pair = 2) -> nn.Sequential:
    """Halves the resolution."""
    halve = layer(inputs, outputs, kernel, stride)
    return nn.Sequential(halve, nn.ReLU(inplace=True), *(Residual(outputs) for _ in range(depth)))


class Network(nn.Module):
    example: tuple[int, int, int, int]  # the shape of one possible input


class MapNetwork(Network):
    """A picture whose sides are multiples of 16 goes in; maps at stride 8 come out."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.example = (1, shape.inputs, 64, 64)
        half, quarter, fine, coarse = shape.widths
        self.fine = nn.Sequential(
            stage(shape.inputs, half, 0, kernel=5),
            stage(half, quarter, shape.depths[0]),
            stage(quarter, fine, shape.depths[1]),
        )
        self.coarse = nn.Sequential(stage(fine, coarse, shape.depths[2]), layer(coarse, fine, kernel=1))
        self.merged = nn.Sequential(*(Residual(fine) for _ in range(shape.depths[3])))
        self.head = nn.Conv2d(fine, shape.outputs, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        context = functional.interpolate(self.coarse(fine), scale_factor=2.0)
        maps: Tensor = self.head(self.merged(functional.relu(fine + context)))
        return maps


class LineNetwork(Network):
    """A strip `rows` high goes in; one row of predictions comes out, at stride 4."""

    def __init__(self, rows: int, outputs: int, widths: tuple[int, ...], depth: int, reaches: tuple[int, ...]) -> None:
        super().__init__()
        self.example = (1, 1, rows, 64)
        half, quarter, eighth, width = widths
        self.body = nn.Sequential(
            stage(1, half, 0, kernel=5),
            stage(half, quarter, 1),
            stage(quarter, eighth, depth, stride=(2, 1)),
            layer(eighth, width, (rows // 8, 3), padding=(0, 1)),
            nn.ReLU(inplace=True),
            *(Residual(width, kernel=(1, 3), dilation=(1, reach), padding=(0, reach)) for reach in reaches),
        )
        self.head = nn.Conv2d(width, outputs, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, picture: Tensor) -> Tensor:
        maps: Tensor = self.head(self.body(picture))
        return maps


class CropNetwork(Network):
    """A square whose side is a multiple of 16 goes in; one prediction comes out, as a map of one place."""

    def __init__(self, side: int, outputs: int) -> None:
        super().__init__()
        self.example = (1, 1, side, side)
        self.body = nn.Sequential(
            stage(1, 24, 0, kernel=5),
            stage(24, 40, 1),
            stage(40, 72, 1),
            stage(72, 96, 0),
            layer(96, 192, side // 16, padding=0),
            nn.ReLU(inplace=True),
        )
        self.head = nn.Conv2d(192, outputs, 1)
        nn.init.zeros_(self.head.weight)

    def forward(self, picture: Tensor) -> Tensor:
        maps: Tensor = self.head(self.body(picture))
        return maps
