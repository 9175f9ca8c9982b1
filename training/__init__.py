"""Scene generators, networks and the loop that trains them. PyTorch lives only here."""

import reader.vision.network  # noqa: F401 - it turns off ONNX Runtime's telemetry, and must load that first
