"""The server around the page: who may write to it, and what it hands out."""

from contextlib import suppress
from ipaddress import ip_address

import gradio as gr
from gradio.utils import get_space
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from spatialboard.board.page import STATIC, Writers, build_page
from spatialboard.board.standings import Watcher
from spatialboard.board.tables.rankings import as_csv
from spatialboard.board.tabs.rankings import chosen_tables
from spatialboard.board.view import View
from spatialboard.entries.store import Store, open_store
from spatialboard.errors import SpatialboardError

THEME = gr.themes.Base(primary_hue="indigo", neutral_hue="slate").set(
    **{
        f"{variable}{mode}": value
        for variable, value in {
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
            "button_primary_text_color": "var(--card)",
        }.items()
        for mode in ("", "_dark")
    },
    color_accent="var(--accent)",
    input_radius="8px",
    block_radius="12px",
)


def who_may_write(store: Store, host: str) -> Writers:
    """A Space's disk is wiped, and its own token is not the visitor's, so it takes only pull
    requests from those who sign in. Elsewhere, only this machine may write."""
    if get_space():
        return "signed in" if store.remote else "nobody"
    with suppress(ValueError):
        if host == "localhost" or ip_address(host.strip("[]")).is_loopback:
            return "anyone"
    return "nobody"


def _routes(watcher: Watcher, writers: Writers) -> list[Route]:
    """Ours come before Gradio's, and so take the place of those that serve and take files."""

    def download(request: Request) -> Response:
        view = View(request.url.query)
        division = watcher.standings.division(view)
        name = f"spatialboard-{division.suite}-{division.split}.csv"
        return Response(
            as_csv(chosen_tables(division, view)[1]).encode("utf-8-sig"),  # Excel needs the mark
            media_type="text/csv",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    def refuse(request: Request) -> Response:
        return PlainTextResponse("This server does not exchange files.", 403)

    closed = ["/gradio_api/file{path:path}"] + ["/gradio_api/upload"] * (writers == "nobody")
    refusals = [Route(path, refuse, methods=["GET", "POST"]) for path in closed]
    return [Route("/rankings.csv", download), *refusals]


def serve(submissions: str, host: str, port: int) -> None:
    """Serve the entries of a folder or a Hub repo until interrupted."""
    watcher = Watcher(open_store(submissions))
    writers = who_may_write(watcher.store, host)
    page = build_page(watcher, writers)
    try:
        _, address, _ = page.launch(
            server_name=host,
            server_port=port,
            theme=THEME,
            css_paths=sorted(STATIC.glob("*.css")),
            favicon_path=STATIC.with_name("templates") / "logo.svg",
            app_kwargs={"routes": _routes(watcher, writers)},
            footer_links=[],
            max_file_size="200mb",
            max_threads=8,
            share=False,
            ssr_mode=False,
            run_history=False,
            enable_monitoring=False,
            prevent_thread_lock=True,
            quiet=True,
        )
    except OSError as error:
        raise SpatialboardError(
            f"Cannot listen on {host}, port {port}. Choose another --port or --host."
        ) from error
    print(f"Serving {watcher.store} at {address} (Ctrl-C stops it)", flush=True)
    try:
        with suppress(KeyboardInterrupt):
            watcher.follow()
    finally:
        page.close(verbose=False)
