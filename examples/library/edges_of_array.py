"""Finds the edges of a NumPy array of RGB pixels, through ctypes.

hsc --library programs/edges.hs -o lib/edges
python3 examples/library/edges_of_array.py lib/libedges.so photo.npy edges.npy
"""

import ctypes
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]


class Options(ctypes.Structure):
    _fields_ = (("level", ctypes.c_int32),)


class Frame(ctypes.Structure):
    """Both edges_input and edges_output."""

    _fields_ = (
        ("data", ctypes.c_void_p),
        ("width", ctypes.c_int64),
        ("height", ctypes.c_int64),
        ("row_stride", ctypes.c_ssize_t),
        ("stride", ctypes.c_ssize_t),
    )


def frame_of(array: Pixels) -> Frame:
    return Frame(array.ctypes.data, array.shape[1], array.shape[0], *array.strides[:2])


class Edges:
    def __init__(self, path: Path, level: int) -> None:
        self.library = ctypes.CDLL(str(path.resolve()))
        self.library.edges_error.restype = ctypes.c_char_p
        self.instance = ctypes.c_void_p()
        options = ctypes.byref(Options(level))
        self.check(self.library.edges_create(options, None, ctypes.byref(self.instance)))

    def check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self.library.edges_error(self.instance).decode())

    def __call__(self, image: Pixels) -> Pixels:
        """Takes crops, flips and steps as they lie, if each pixel's samples are together."""
        if image.dtype != np.uint8 or image.shape[2:] != (3,):
            raise ValueError("the image must have rows of RGB pixels, in bytes")
        if image.strides[2] != 1 or 0 in image.strides:
            image = image.copy()
        self.check(self.library.edges_push(self.instance, ctypes.byref(frame_of(image))))
        coming = Frame()
        self.check(self.library.edges_peek(self.instance, ctypes.byref(coming)))
        edges = np.empty((coming.height, coming.width), np.uint8)
        self.check(self.library.edges_pull(self.instance, ctypes.byref(frame_of(edges))))
        return edges

    def close(self) -> None:
        self.library.edges_destroy(self.instance)


if __name__ == "__main__":
    library, source, target = sys.argv[1:]
    find_edges = Edges(Path(library), level=60)
    np.save(target, find_edges(np.load(source)))
    find_edges.close()
