"""Three looks at what a model got wrong on rows that it has not seen."""

import textwrap

import numpy as np
from numpy.typing import ArrayLike

from helpers.figures import style
from helpers.figures.panels import padded, thinned
from helpers.figures.picture import Picture, picture
from helpers.inputs import check_pair


def plot_fit_check(y: ArrayLike, y_hat: ArrayLike, name: str = "y") -> Picture:
    """Targets and residuals against the predictions, and a histogram of the residuals."""
    y, y_hat = check_pair(y, y_hat)
    residual = y - y_hat
    rows = np.union1d(thinned(len(y)), np.argsort(np.abs(residual))[-20:])  # keep the worst in
    actual, predicted = (textwrap.fill(f"{kind} {name}", 32) for kind in ("actual", "predicted"))
    figure, (both, misses, counts) = style.new_figure(3)

    ends = padded([y, y_hat])
    both.plot(y_hat[rows], y[rows], **style.HELD_OUT)
    both.plot(ends, ends, **style.GUIDE, label="perfect prediction")
    both.set(xlim=ends, ylim=ends)
    style.label(both, "Actual against predicted", predicted, actual)
    style.legend(both, "upper left")

    misses.plot(y_hat[rows], residual[rows], **style.HELD_OUT)
    misses.axhline(0, **style.GUIDE)
    style.label(misses, "Residuals against predicted", predicted, "actual − predicted")

    bins = int(np.clip(np.sqrt(len(y)) * 1.5, 5, 40))
    counts.hist(residual, bins, range=padded(residual), color=style.ORANGE, edgecolor="white")
    counts.axvline(0, **style.GUIDE)
    style.label(counts, "Sizes of the residuals", "actual − predicted", "rows")
    return picture(
        figure,
        f"Three panels check predictions of {name} on held-out rows: actual against predicted "
        "values, residuals against predicted values, and a histogram of the residuals.",
    )
