"""A finished figure as a notebook shows it: a sharp image with alt text."""

import base64
import html
import io
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

PIXELS_PER_INCH = 100  # on the page. The image has twice as many, for high-density screens.


def paint(figure: Figure) -> None:
    """Draw a figure's fixed parts on its canvas."""
    figure.set_dpi(2 * PIXELS_PER_INCH)
    figure.canvas.draw()


class Picture:
    """What is on a figure's canvas now. `caption` is HTML, shown under the image."""

    def __init__(self, figure: Figure, alt: str, caption: str = "") -> None:
        self.alt, self.caption = alt, caption
        self.width = round(figure.get_figwidth() * PIXELS_PER_INCH)
        canvas: Any = figure.canvas
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        file = io.BytesIO()
        small = image.quantize(method=Image.Quantize.FASTOCTREE)  # a third of the size
        palette = np.reshape(small.getpalette() or [], (-1, 3))
        palette[palette.min(axis=1) > 250] = 255  # quantising greys the paper a little
        small.putpalette(palette.ravel().tolist())
        small.save(file, "png")
        self.png = file.getvalue()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png, {"width": self.width}

    def _repr_html_(self) -> str:
        return (
            f'<img alt="{html.escape(self.alt)}" width="{self.width}" '
            'style="display:block;max-width:100%;height:auto" '
            f'src="data:image/png;base64,{base64.b64encode(self.png).decode()}">{self.caption}'
        )

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"


def picture(figure: Figure, alt: str) -> Picture:
    """Draw a figure, ready to be the last line of a cell."""
    paint(figure)
    return Picture(figure, alt)
