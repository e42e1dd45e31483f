"""The two networks: one finds cards, and one names them."""

from collections.abc import Callable

from vision.photo.picture import Floats

Network = Callable[[Floats], Floats]  # from a batch to its answers, on whatever runs the model
