"""Key press to new picture in real JupyterLab: each explorer against `interact`.

    python -m tests.benchmarks.sliders [part of a name ...]

The rival builds the explorer's own scene afresh for every move and shows it as the inline backend
would, which is what a function given to `interact` does. Key presses alternate between the two.
The clock runs in the page, from the key event to the end of the frame that paints the new picture.
"""

import random
import statistics
import sys

from tests.browser.lab import command, jupyterlab

PRESSES = 30
SETUP = """
import ipywidgets
from IPython.display import Image, display
from IPython.core.pylabtools import print_figure
import helpers
from tests.explorers.catalogue import EXPLORERS
X, y = helpers.running_example(1_000_000)

def rival(explorer, make_scene):
    name, control = next(iter(explorer.controls.items()))
    def draw(value):
        scene = make_scene()
        scene.update(**{**explorer.values(), name: value})
        display(Image(print_figure(scene.figure, "png", bbox_inches="tight")))
    traits = ["value", "min", "max", "step", "options"]
    copied = {trait: getattr(control, trait) for trait in traits if control.has_trait(trait)}
    ipywidgets.interact(draw, value=type(control)(**copied))
"""
PROBE = """cell => {
    const picture = () => cell.querySelector('svg[aria-hidden][stroke-linejoin]')
        ?? cell.querySelector('.jp-RenderedImage img');
    const before = picture();
    window.answered = new Promise((resolve, fail) => document.addEventListener('keydown', key => {
        setTimeout(() => fail(new Error('The picture did not change.')), 20000);
        const watcher = new MutationObserver(async () => {
            const now = picture();
            if (!now || now === before) return;
            watcher.disconnect();
            if (now.decode) await now.decode();
            requestAnimationFrame(() => {
                const painted = new MessageChannel();
                painted.port1.onmessage = () => resolve(performance.now() - key.timeStamp);
                painted.port2.postMessage(0);
            });
        });
        watcher.observe(cell, {childList: true, subtree: true});
    }, {once: true, capture: true}));
}"""


def race(lab, first, second):
    """Median milliseconds for the first slider of each of two cells."""
    root = f"import sys; sys.path[:0] = {sys.path[:1]!r}"
    page = lab.run([root + SETUP, first, second], height=1100)
    command(page, "notebook:hide-all-cell-code")
    cells = [page.locator(".jp-CodeCell").nth(index) for index in (1, 2)]
    times = [[], []]
    for press in range(PRESSES + 2):
        for cell, record in zip(cells, times, strict=True):
            cell.locator(".noUi-handle").first.focus()
            page.wait_for_timeout(120 + 17 * random.random())  # settle, at any phase of a frame
            cell.evaluate(PROBE)
            page.keyboard.press("ArrowRight" if press % 2 else "ArrowLeft")  # some open at the top
            record.append(page.evaluate("window.answered"))
    command(page, "kernelmenu:shutdown")
    page.close()
    return [statistics.median(record[2:]) for record in times]


def main(wanted):
    from tests.explorers.catalogue import EXPLORERS

    with jupyterlab() as lab:
        for name in EXPLORERS:
            if not wanted or any(part in name for part in wanted):
                ours = f"make, scene = EXPLORERS[{name!r}]; explorer = make(); explorer"
                live, fresh = race(lab, ours, "rival(explorer, scene)")
                print(f"{name:16} {live:5.1f} ms   interact {fresh:4.0f} ms   {fresh / live:4.1f}x")
        if not wanted or "floor" in wanted:
            make = "explorer = EXPLORERS['learning rate'][0](); "
            live, empty = race(
                lab, f"{make}explorer", f"{make}explorer.scene.moving = []; explorer"
            )
            print(f"learning rate {live:.1f} ms, and with nothing to draw {empty:.1f} ms")
        if not wanted or "rows" in wanted:
            explore = "helpers.explore_learning_rate"
            few, many = race(lab, f"{explore}(X[:100], y[:100])", f"{explore}(X, y)")
            print(f"100 rows {few:.1f} ms, 1,000,000 rows {many:.1f} ms: {many / few:.2f}x as long")


if __name__ == "__main__":
    main(sys.argv[1:])
