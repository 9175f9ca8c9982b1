"""A glance at a thumbnail, which spares most pictures the first looks for braille and for tiles."""

from reader.sources.picture import Picture
from reader.vision.contrast import local_contrast
from reader.vision.network import network, softmax
from reader.vision.warps import scaled

CLASSES = ("braille", "tiles", "other")
CONTRAST = 15, 55, 2.0  # see `local_contrast`


def glance(picture: Picture) -> dict[str, float]:
    """The probability of each class."""
    model = network("kind-glance")
    scale = model.settings["side"] / picture.side
    maps = model.maps(local_contrast(scaled(picture, scale).grey, *CONTRAST))
    weights, *logits = maps.reshape(len(maps), -1)  # each place says what it sees, and how much that should count
    return dict(zip(CLASSES, softmax(logits @ softmax(weights)).tolist(), strict=True))
