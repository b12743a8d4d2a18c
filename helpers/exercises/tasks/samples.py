"""Small data on which different mistakes give different answers.

The errors are uneven and b is not 0. There are tall, square and wide tables, and a single row.
"""

from typing import Any

import numpy as np

from helpers.data.sets import five_points


def floats(*values: Any) -> np.ndarray:
    return np.array(values, dtype=float)


FIVE = five_points()
TALL = floats([1, 2], [2, -1], [0, 3], [4, 1]), floats(5, 1, 8, 2)
SQUARE = floats([1, 0.5, -2], [3, -1, 0.25], [-0.5, 2, 1.5]), floats(2.5, -4, 7)
WIDE = floats([0.5, -1.5, 2, 1], [2.5, 1, -0.75, -3]), floats(-1.25, 6)
LONG = np.round(3 * np.sin(np.arange(21.0) ** 2).reshape(7, 3), 1), floats(3, -8, 0, 21, 5, -2, 9.5)

# X, y, w, b
MODELS = [
    (*FIVE, floats(1.5), 0.5),
    (*TALL, floats(0.5, -1), 2.0),
    (*SQUARE, floats(1.5, -0.25, 2), -1.5),
    (*WIDE, floats(-1, 0.75, 2.25, 0.3), 9.25),
    (*LONG, floats(0.3, 0, -12.7), -0.45),
]

# y, y_hat
SCORES = [
    (floats(3, 5, 8, 9), floats(2, 6, 6, 13)),
    (floats(1.5, -2, 0.25), floats(1.25, -2.5, 0.375)),
    (floats(120, 80, 310, 95, 150, -40, 0), floats(100, 80, 12, 99.5, 171, 35, 3)),
    (floats(2, 7), floats(2, 7)),
]
