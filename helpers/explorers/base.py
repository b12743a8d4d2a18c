"""What every explorer shares: controls above a scene, and a sentence below it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
from ipyevents import Event

from helpers.figures.scene import Scene
from helpers.inputs import Vector


class Explorer(widgets.VBox):
    """Calls `scene.update` with the controls' values, by name, whenever one of them changes.

    `rows` lays out the top of the widget. Left out, it is the controls side by side.
    """

    def __init__(
        self,
        scene: Scene,
        controls: dict[str, widgets.ValueWidget],
        rows: Sequence[widgets.Widget] = (),
    ) -> None:
        self.scene, self.controls = scene, controls
        self.sentence, self._held = "", False
        self.background, self.overlay = (
            widgets.HTML(layout={"grid_area": "1 / 1", "margin": "0", "width": "100%"})
            for _ in range(2)
        )
        stack = widgets.GridBox(
            [self.background, self.overlay], layout={"grid_template_columns": "minmax(0, 1fr)"}
        )
        super().__init__(
            [*(rows or [row(*controls.values())]), stack],
            layout={"max_width": f"{scene.background().width}px"},
        )
        for control in controls.values():
            control.observe(self.redraw, "value")
        self.change_scene(scene)

    def values(self) -> dict[str, Any]:
        """The controls' values, by name."""
        return {name: control.value for name, control in self.controls.items()}

    def redraw(self, _change: object = None) -> None:
        """Send the moving parts and the sentence to the browser, in one message."""
        if not self._held:
            self.sentence = self.scene.update(**self.values())
            self.overlay.value = (
                f'{self.scene.overlay()}<p role="status" '
                f'style="margin:6px 0 0;min-height:3em;line-height:1.5">{self.sentence}</p>'
            )

    @contextmanager
    def together(self) -> Iterator[None]:
        """Change several controls, and draw once at the end."""
        held, self._held = self._held, True
        try:
            yield
        finally:
            self._held = held
        self.redraw()

    def set(self, **values: Any) -> None:
        """Move controls from code: `explorer.set(steps=10)`."""
        with self.together():
            for name, value in values.items():
                self.controls[name].value = value

    def change_scene(self, scene: Scene) -> None:
        """Put another scene under the same controls."""
        self.scene = scene
        self.background.value = scene.background()._repr_html_()
        self.redraw()

    def on_click(self, panel: int, handle: Callable[[Vector], None]) -> None:
        """Call `handle` with the data coordinates of each click inside a panel."""

        def clicked(event: dict[str, float]) -> None:
            figure, ax = self.scene.figure, self.scene.axes[panel]
            zoom = figure.bbox.width / event["boundingRectWidth"]
            x, y = zoom * event["relativeX"], figure.bbox.height - zoom * event["relativeY"]
            if ax.bbox.contains(x, y):
                handle(ax.transData.inverted().transform((x, y)))

        self.clicks = Event(source=self.overlay, watched_events=["click"])
        self.clicks.on_dom_event(clicked)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a picture of it for GitHub and exported pages."""
        still = self.scene.snapshot(f"<p>{self.sentence}</p>")
        return {
            **super()._repr_mimebundle_(**options),
            "text/plain": repr(self),
            "text/html": still._repr_html_(),
            "image/png": still.png,
        }

    def __repr__(self) -> str:
        return f"<Explorer: {self.scene.alt}>"


def row(*children: widgets.Widget) -> widgets.HBox:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})
