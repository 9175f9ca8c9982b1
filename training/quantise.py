"""From a network's full weights to the 8-bit model that ships, which runs 1.5 to 3 times as fast."""

import logging
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnxruntime import quantization

from reader.vision.arrays import Floats
from training.recipe import Sample

BATCHES, SKIPPED = 8, 300  # batches that set the ranges; and samples before them, while the generators' pools fill
KEPT = 99.999  # percent of a layer's values that its range covers; the rare rest would coarsen all others


class Pictures(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, samples: Iterator[Sample], batch: int) -> None:
        pictures = [sample["picture"] for sample in islice(samples, SKIPPED, SKIPPED + BATCHES * batch)]
        self._batches = np.split(np.stack(pictures).astype(np.float32), BATCHES)

    def get_next(self) -> dict[str, Floats] | None:
        return {"picture": self._batches.pop()} if self._batches else None


def quantise(weights: Path, samples: Iterator[Sample], batch: int, target: Path) -> None:
    """The first layer stays as it is, since it is slower in 8 bits. So does the last, whose logits need more."""
    logging.disable(logging.WARNING)  # its advice is for other kinds of network
    with tempfile.TemporaryDirectory() as scratch:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = fused = str(Path(scratch, "fused.onnx"))
        onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        first, *_, last = (node.name for node in onnx.load(fused).graph.node if node.op_type == "Conv")
        quantization.quantize_static(
            fused,
            target,
            Pictures(samples, batch),
            quantization.QuantFormat.QOperator,
            per_channel=True,
            reduce_range=True,  # weights of 7 bits; with 8, sums overflow on x86 processors without VNNI
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
            nodes_to_exclude=[first, last],
            calibrate_method=quantization.CalibrationMethod.Percentile,
            extra_options={"CalibPercentile": KEPT, "CalibTensorRangeSymmetric": False},
        )
