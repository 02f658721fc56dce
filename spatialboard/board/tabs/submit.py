"""Upload outputs, see the whole check, then confirm."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gradio as gr

from spatialboard.board.rendering import render
from spatialboard.board.standings import Watcher
from spatialboard.board.tabs.controls import sheet
from spatialboard.board.view import View
from spatialboard.entries import display
from spatialboard.entries.checker import check
from spatialboard.entries.layout import settings_path
from spatialboard.entries.stored import require_rankable
from spatialboard.entries.submitting import submit
from spatialboard.errors import SpatialboardError

FIELDS = {
    "model": "Model",
    "method": "Method",
    "quantisation": "Quantisation (optional)",
    "tools": "Tools used (optional, with commas)",
    "submitter": "Your name (optional)",
    "link": "Link (optional)",
}


@contextmanager
def _received(outputs: str | None, settings: str | None) -> Iterator[Path]:
    """The upload, with its settings beside it as `run` leaves them."""
    if not outputs or not Path(outputs).is_file():
        raise SpatialboardError("Upload an outputs file first.")
    with TemporaryDirectory() as scratch:
        path = Path(shutil.copy(outputs, scratch))
        if settings:
            shutil.copy(settings, settings_path(path))
        yield path


def _result(**values: Any) -> str:
    return str(render("submitted", **values))


def build(watcher: Watcher, sign_in: bool) -> None:
    """With `sign_in`, a submission is a pull request in the visitor's own name."""
    sheet(str(render("submit", store=watcher.store, open=True)))
    if sign_in:
        gr.LoginButton(size="md", elem_classes="narrow")
    with gr.Row(elem_classes="uploads"):
        outputs = gr.File(label="Outputs", elem_id="outputs", height=170, scale=2)
        settings = gr.File(label="The run's settings (optional)", elem_id="settings", height=170)
    result = sheet()
    with gr.Column(visible=False) as details:
        with gr.Row(elem_classes="controls"):
            boxes = [gr.Textbox(label=label, min_width=300) for label in FIELDS.values()]
        confirm = gr.Button("Confirm and submit", variant="primary", elem_classes="narrow")
    receipt = sheet()

    def review(file: str | None, saved: str | None) -> dict[Any, Any]:
        updates = {result: "", receipt: "", details: gr.update(visible=False)}
        if not file:
            return updates
        try:
            with _received(file, saved) as path:
                report, _, known = check(path)
            require_rankable(report, path.name)
        except SpatialboardError as error:
            return updates | {result: _result(fault=str(error))}
        more = [
            display.breakdown(report),
            display.other_metrics(report, dict.fromkeys(report.tasks)),
        ]
        updates |= {
            result: _result(blocks=display.report_blocks(report), more=more),
            details: gr.update(visible=True),
        }
        filled = zip(FIELDS, boxes, strict=True)
        return updates | {
            box: value for name, box in filled if (value := getattr(known, name, None))
        }

    def store(form: dict[Any, Any], token: gr.OAuthToken | None = None) -> str:
        fields = {name: (form[box] or "").strip() for name, box in zip(FIELDS, boxes, strict=True)}
        tools = [tool.strip() for tool in fields["tools"].split(",") if tool.strip()]
        try:
            if sign_in and not token:
                raise SpatialboardError("Sign in with Hugging Face, then confirm again.")
            if not (fields["model"] and fields["method"]):
                raise SpatialboardError("Name the model and the method, then confirm again.")
            with _received(form[outputs], form[settings]) as path:
                key = token.token if token else None
                report, stored = submit(path, watcher.store, fields | {"tools": tools}, key)
        except (SpatialboardError, OSError) as error:
            return _result(fault=str(error))
        watcher.refresh()
        link = View().link_to("rankings", suite=report.suite, split=report.split)
        return _result(receipt=stored, remote=watcher.store.remote, link=link)

    gr.on(
        [outputs.change, settings.change],
        review,
        [outputs, settings],
        [result, details, receipt, *boxes],
        api_visibility="private",
        trigger_mode="always_last",
        show_progress_on=outputs,
    )
    confirm.click(store, {outputs, settings, *boxes}, receipt, api_visibility="private")


def build_closed(watcher: Watcher) -> None:
    sheet(str(render("submit", store=watcher.store, open=False)))
