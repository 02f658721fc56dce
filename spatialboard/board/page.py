"""The Gradio page. One event shows whatever the address asks for; no visitor's state is kept."""

from typing import Any, NamedTuple

import gradio as gr

from spatialboard.board.rendering import render
from spatialboard.board.standings import Standings, Watcher
from spatialboard.board.tabs import about, compare, difficulty, explore, methods, papers, rankings
from spatialboard.board.tabs import submit as submit_tab
from spatialboard.board.tabs.controls import Controls, sheet, titled
from spatialboard.board.theme import SCRIPT
from spatialboard.board.view import View

VIEWS = {
    "rankings": rankings,
    "methods": methods,
    "difficulty": difficulty,
    "compare": compare,
    "explore": explore,
    "papers": papers,
    "about": about,
}
TABS = [*VIEWS, "submit"]


class Slots(NamedTuple):
    lead: gr.HTML  # above the controls
    controls: Controls
    body: gr.HTML


def show(standings: Standings, view: View, tab: str) -> tuple[str, str]:
    """A tab's lead and body, as HTML."""
    html = render(tab, view=view, standings=standings, **VIEWS[tab].show(standings, view))
    return str(getattr(html, "lead", "")), str(html)


def _lay_out(tab: str) -> Slots:
    lead = sheet()
    with gr.Row(elem_classes="controls"):
        controls = VIEWS[tab].controls()
    for name, control in controls.items():
        control.input(None, control, js=f"(value) => board.choose('{name}', value)")
    return Slots(lead, controls, sheet())


def _updates(slots: Slots, view: View, lead: str, body: str) -> dict[Any, Any]:
    updates: dict[Any, Any] = {slots.lead: lead, slots.body: body}
    for name, control in slots.controls.items():
        choices = [(label, value) for value, label in view.choices.get(name, {}).items()]
        value = view.picked[name] if choices else None
        useful = len(choices) > 1 or (bool(choices) and isinstance(control, gr.Dropdown))
        updates[control] = gr.update(choices=choices, value=value, visible=useful)
    return updates


def build_page(watcher: Watcher, writers: submit_tab.Writers) -> gr.Blocks:
    hourly = (3600, 3600)
    with gr.Blocks(title="spatialboard", analytics_enabled=False, delete_cache=hourly) as page:
        header = str(render("masthead", examples=about.examples()))
        router = sheet(header, SCRIPT.read_text(encoding="utf-8"))
        address, warnings, slots = gr.Textbox(visible=False), sheet(), {}
        with gr.Tabs() as tabs:
            for name in TABS:
                with gr.Tab(name.capitalize(), id=name, elem_id=name):
                    if name in VIEWS:
                        slots[name] = _lay_out(name)
                    else:
                        submit_tab.build(watcher, writers)

        def navigate(query: str) -> dict[Any, Any]:
            view, standings = View(query), watcher.standings
            notice = render("warnings", broken=standings.listing.broken, fault=watcher.fault)
            updates = {warnings: str(notice).strip()}
            if (tab := view.pick("tab", titled(TABS))) in VIEWS:
                updates |= _updates(slots[tab], view, *show(standings, view, tab))
            return updates

        moved = [page.load, router.submit]
        gr.on(moved, None, None, tabs, js=f"() => board.begin({TABS})")
        gr.on(
            moved,
            navigate,
            address,
            [
                warnings,
                *(c for s in slots.values() for c in (s.lead, s.body, *s.controls.values())),
            ],
            js="() => location.search",
            api_name="show",
            api_visibility="undocumented",
            queue=False,
            show_progress="hidden",
            trigger_mode="always_last",
        ).then(None, js="() => board.finish()")
    return page
