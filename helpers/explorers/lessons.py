"""The explorers of lessons 01 to 11. Each opens on its lesson's own data."""

import ipywidgets as widgets

from helpers.explorers.base import Explorer, row
from helpers.explorers.controls import (
    button,
    choice,
    list_slider,
    log_slider,
    player,
    slider,
    switch,
    whole_slider,
)
from helpers.figures.bootstrap import MOST_RESAMPLES, SAMPLE_SIZES, BootstrapScene
from helpers.figures.learning_rate import MOST_STEPS
from helpers.figures.line import GradientScene, LineScene
from helpers.figures.momentum import MomentumScene
from helpers.figures.outlier import OutlierScene
from helpers.figures.overfitting import DEGREES, OverfittingScene
from helpers.figures.runs import RatesScene, StepsScene
from helpers.figures.scene import Scene
from helpers.figures.stochastic import StochasticScene
from helpers.figures.two_features import CollinearScene, ScalingScene


def by_hand(scene: LineScene | GradientScene, surface: int, b: float, w: float) -> Explorer:
    """Sliders for b and w, which a click on the surface also sets."""
    low, high = scene.frame.theta(-1), scene.frame.theta(1)
    explorer = Explorer(
        scene,
        {
            "b": slider("intercept b", b, low[0], high[0], 0.1),
            "w": slider("weight w", w, low[1], high[1], 0.05),
        },
    )
    explorer.on_click(surface, lambda theta: explorer.set(b=theta[0], w=theta[1]))
    return explorer


def played(scene: Scene, interval: int, **controls: widgets.ValueWidget) -> Explorer:
    """An explorer whose first slider has a play button."""
    first, *others = controls.values()
    return Explorer(scene, controls, [row(first, player(first, interval), *others)])


def explore_line() -> Explorer:
    """Move a line by hand, and see its squared errors."""
    return by_hand(LineScene(), surface=1, b=4, w=0.5)


def explore_gradient() -> Explorer:
    """Move across the surface, and see the gradient."""
    return by_hand(GradientScene(), surface=0, b=0, w=0)


def explore_steps() -> Explorer:
    """Take the steps of descent one at a time."""
    steps = whole_slider("steps", 3, 0, MOST_STEPS)
    return played(StepsScene(), 250, steps=steps, seed=whole_slider("random seed", 0, 0, 9))


def explore_rates() -> Explorer:
    """Race four learning rates."""
    return played(RatesScene(), 200, steps=whole_slider("steps", 15, 0, 60))


def explore_scaling() -> Explorer:
    """Stretch and correlate two features."""
    scale = log_slider("spread of x₂", 10**0.5, 0.1, 10, step=0.02)
    correlation = slider("correlation", 0, -0.98, 0.98, 0.02)
    return Explorer(ScalingScene(), {"scale": scale, "correlation": correlation})


def explore_momentum() -> Explorer:
    """Choose a learning rate and a momentum."""
    scene = MomentumScene()
    rate = slider("learning rate η", 0.1, 0.001, scene.most_rate, 0.001, readout_format=".3f")
    beta = slider("momentum β", 0.5, 0, 0.99, 0.01)
    # The nearest notches on the safe side: just past the best pair, the run slows sharply.
    best_rate, best_beta = int(1000 * scene.best[0]) / 1000, int(100 * scene.best[1] + 1) / 100
    best = button("best pair", lambda: explorer.set(learning_rate=best_rate, beta=best_beta))
    explorer = Explorer(scene, {"learning_rate": rate, "beta": beta}, [row(rate, beta, best)])
    explorer.on_click(0, lambda point: explorer.set(learning_rate=point[0], beta=point[1]))
    return explorer


def explore_collinear() -> Explorer:
    """Push two features towards being one."""
    angle = log_slider("angle, degrees", 90 / 10**1.5, 90 / 10**2.5, 90, step=0.05)
    return Explorer(CollinearScene(), {"angle": angle, "copy": switch("make x₂ an exact copy")})


def explore_sgd() -> Explorer:
    """Compare single rows, mini-batches and the full batch."""
    controls = {
        "batch_size": whole_slider("mini-batch size", 10, 2, 50),
        "learning_rate": log_slider("learning rate η", 10**-0.7, 0.01, 10**0.1, step=0.02),
        "decay": switch("decay: η × 25 / (t + 25)"),
        "seed": whole_slider("random seed", 0, 0, 9),
    }
    size, rate, decay, seed = controls.values()
    return Explorer(StochasticScene(), controls, [row(size, rate), row(seed, decay)])


def explore_outlier() -> Explorer:
    """Move one point away from the rest."""
    scene = OutlierScene()
    controls = {
        "outlier_y": slider("outlier's y", 25, *scene.y_range, 0.5),
        "outlier_x": slider("outlier's x", 1.8, *scene.x_range, 0.1),
        "delta": slider("Huber's δ", 1.5, 0.5, 10, 0.5),
    }
    explorer = Explorer(scene, controls)
    explorer.on_click(0, lambda point: explorer.set(outlier_x=point[0], outlier_y=point[1]))
    return explorer


def explore_overfitting() -> Explorer:
    """Choose a polynomial's degree and its ridge penalty."""
    degree = whole_slider("degree", 15, DEGREES[0], DEGREES[-1])
    alphas = [0.0] + [first * 10.0**power for power in range(-6, 3) for first in (1, 3)]
    return Explorer(
        OverfittingScene(), {"degree": degree, "alpha": list_slider("penalty α", alphas)}
    )


def explore_bootstrap() -> Explorer:
    """Resample and refit."""
    resamples = whole_slider("resamples", 200, 1, MOST_RESAMPLES)
    rows = choice("rows", SAMPLE_SIZES, SAMPLE_SIZES[-1])
    return played(BootstrapScene(), 100, resamples=resamples, rows=rows)
