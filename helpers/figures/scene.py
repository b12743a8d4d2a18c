"""A figure with a few moving parts.

Axes, ticks and labels are slow to draw, so they are painted once. After that, a change draws
only the moving artists, as a small SVG to lay over the painted background.
"""

import io
import re
from collections.abc import Callable
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.lines import Line2D

from helpers.figures.picture import Picture, paint
from helpers.figures.style import new_figure

AnyArtist = TypeVar("AnyArtist", bound=Artist)
POINTS_PER_INCH = 72
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Scene:
    """Subclasses draw the fixed parts in `__init__`, and move the others in `update`."""

    alt: str
    update: Callable[..., str]  # takes the controls' values; returns a sentence, as HTML

    def __init__(self, panels: int, height: float = 3.3) -> None:
        self.figure, self.axes = new_figure(panels, height)
        self.moving: list[Artist] = []
        self._background: Picture | None = None

    def moves(self, artist: AnyArtist) -> AnyArtist:
        """Mark an artist as one that `update` changes."""
        artist.set_animated(True)
        artist.set_in_layout(False)
        self.moving.append(artist)
        return artist

    def line(self, ax: Axes, **look: Any) -> Line2D:
        """A new moving line or set of markers, with no points yet."""
        return self.moves(ax.plot([], [], scalex=False, scaley=False, **look)[0])

    def background(self) -> Picture:
        """The fixed parts. The first call also fixes the layout and the axis limits."""
        if self._background is None:
            paint(self.figure)
            canvas: Any = self.figure.canvas
            self._pixels = canvas.copy_from_bbox(self.figure.bbox)
            self._dpi = self.figure.dpi
            self._background = Picture(self.figure, self.alt)
            self.figure.set_layout_engine("none")
            self.figure.set_dpi(POINTS_PER_INCH)  # SVG measures in points
        return self._background

    def overlay(self) -> str:
        """The moving parts, as an SVG element that fills the width it is given."""
        self.background()
        width, height = self.figure.bbox.size
        file = io.StringIO()
        renderer = RendererSVG(width, height, file, metadata=NO_METADATA)
        for artist in self.moving:
            artist.draw(renderer)
        renderer.finalize()
        # Drop the file header, and the style sheet that would apply to the whole page.
        body = re.split(r"</style>\s*</defs>", file.getvalue(), maxsplit=1)[1]
        return (
            f'<svg viewBox="0 0 {width:g} {height:g}" stroke-linejoin="round" aria-hidden="true" '
            f'style="display:block;width:100%;pointer-events:none">{body}'
        )

    def snapshot(self, caption: str = "") -> Picture:
        """The fixed and moving parts together, for pages where nothing can move."""
        self.background()
        canvas: Any = self.figure.canvas
        self.figure.set_dpi(self._dpi)
        canvas.restore_region(self._pixels)
        for artist in self.moving:
            self.figure.draw_artist(artist)
        still = Picture(self.figure, self.alt, caption)
        self.figure.set_dpi(POINTS_PER_INCH)
        return still
