"""Gradio's theme, pointed at the colours in `static/page.css`."""

from pathlib import Path

from gradio.themes import Base, LocalFont

_HERE = Path(__file__).parent
STYLESHEETS = [_HERE / "static/page.css", _HERE / "static/parts.css"]
SCRIPT = _HERE / "static/board.js"
LOGO = _HERE / "templates/logo.svg"

_IN_BOTH_MODES = {
    "body_background_fill": "var(--paper)",
    "body_text_color": "var(--ink)",
    "background_fill_primary": "var(--card)",
    "background_fill_secondary": "var(--wash)",
    "block_background_fill": "var(--card)",
    "input_background_fill": "var(--card)",
    "border_color_primary": "var(--line)",
    "input_border_color": "var(--line)",
    "input_border_width": "1px",
    "button_primary_background_fill": "var(--accent)",
    "button_primary_background_fill_hover": "var(--heat)",
    "button_primary_text_color": "var(--card)",
}
# Gradio's own fonts, so nothing is fetched from outside. Its semibold files lack most letters.
THEME = Base(
    primary_hue="indigo",
    neutral_hue="slate",
    font=[LocalFont("IBM Plex Sans", weights=(400, 700)), "system-ui", "sans-serif"],
    font_mono=[LocalFont("IBM Plex Mono", weights=(400, 700)), "ui-monospace", "monospace"],
).set(
    color_accent="var(--accent)",
    input_radius="8px",
    block_radius="12px",
    **_IN_BOTH_MODES,
    **{f"{name}_dark": value for name, value in _IN_BOTH_MODES.items()},
)
