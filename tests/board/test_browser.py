"""The board in a real Chromium."""

import csv
import os
import re
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from spatialboard.board.app import serving
from spatialboard.board.page import TABS
from spatialboard.board.standings import Watcher
from spatialboard.entries.store import open_store
from tests.board.samples import FORMULA, MARKUP, outputs
from tests.entries.samples import write

SHOWN = re.compile("/gradio_api/run/")
pytestmark = pytest.mark.filterwarnings("ignore:::gradio.queueing")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error as error:
            if os.environ.get("SPATIALBOARD_REQUIRE_BROWSER") == "1":
                raise
            pytest.skip(f"Chromium did not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def entries(folder, names, tmp_path_factory):
    return shutil.copytree(folder, tmp_path_factory.mktemp("served") / "submissions")


@pytest.fixture(scope="module")
def address(entries):
    with serving(Watcher(open_store(entries)), "127.0.0.1", None) as address:
        yield address


@pytest.fixture(scope="module")
def visitor(browser, address):
    """One page for all tests, as loading it is the slow part, and a list of what went amiss."""
    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []
    page.set_default_timeout(30_000)

    def note(request):
        if not request.url.startswith(address) or request.url.endswith(("/x", "/b.png")):
            faults.append(request.url)

    page.on("request", note)
    page.on("dialog", faults.append)
    page.on("pageerror", faults.append)
    page.goto(address)
    expect(page.locator("#leader")).to_be_visible()
    return page, faults


@pytest.fixture
def page(visitor):
    page, faults = visitor
    visit(page, "")
    yield page
    assert not faults


def settle(page):
    expect(page.locator("body.loading")).to_have_count(0)


def visit(page, query):
    settle(page)
    with page.expect_response(SHOWN):
        page.evaluate(
            "q => { history.pushState(null, '', '?' + q); dispatchEvent(new Event('popstate')) }",
            query,
        )
    settle(page)


def choose(page, label, option):
    (menu := page.get_by_role("combobox", name=label, exact=True)).click()
    options = page.locator(f"#{menu.get_attribute('aria-controls')}")
    with page.expect_response(SHOWN):
        options.get_by_role("option", name=option).click()
    settle(page)


def models(page):
    return page.locator("tr.entry .name b")


def test_filter_sort_and_go_back(page):
    expect(page.locator("#leader")).to_contain_text("90.0% org/large vot")
    choose(page, "Method", "zs_cot")
    expect(models(page)).to_have_count(2)
    choose(page, "Task", "Ring navigation")
    page.get_by_role("link", name="Model and method").click()
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("Model and method")
    page.get_by_role("link", name="Model and method").click()
    expect(models(page)).to_have_text(["org/small", "org/large"])
    page.go_back()
    expect(models(page)).to_have_text(["org/large", "org/small"])
    page.get_by_role("radio", name="hard").check()
    expect(models(page)).to_have_text(["org/large"])


def test_one_click_on_a_cell_shows_an_output_and_its_address_can_be_shared(page):
    page.locator('tr.entry a[href$="task=route_planning"]').first.click()
    expect(page.locator("#reply .output")).to_contain_text("Answer: ")
    expect(page.get_by_alt_text("The model's route over the map")).to_be_visible()
    choose(page, "Outcome", "No answer (2)")
    page.get_by_role("link", name="Next", exact=True).click()
    expect(page.locator("#explore .place")).to_have_text("Question 2 of 2")
    page.reload()
    expect(page.locator("#explore .place")).to_have_text("Question 2 of 2")
    expect(page.locator("#reply .output")).to_have_text(outputs(0)[0]["output"])
    expect(page.get_by_role("combobox", name="Task")).to_have_value("Route planning")


def test_compare(page):
    page.get_by_role("tab", name="Compare").click()
    expect(page.locator("#verdict")).to_contain_text("+40.0 A is clearly ahead")
    page.locator("#gaps tr", has_text="Visual tiling").get_by_text("8", exact=True).click()
    expect(page.locator("#compare .place")).to_have_text("Question 1 of 8")
    expect(page.locator("#replies .tag")).to_have_text(["Correct", "No answer"])
    choose(page, "Entry A", "org/small")
    expect(page.get_by_role("combobox", name="Entry B")).to_have_value("org/large · zs_cot")
    expect(page.locator("#verdict")).to_contain_text("may be noise")


def test_download_is_the_filtered_table(page):
    choose(page, "Model", FORMULA)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["model"] for row in rows if row["label"] != "baseline"] == [f"'{FORMULA}"]


def test_markup_stays_text(page):
    choose(page, "Model", MARKUP)
    expect(models(page)).to_have_text([MARKUP])
    models(page).click()
    expect(page.locator("#reply .output")).to_have_text(MARKUP)
    expect(page.locator("#reply .tag")).to_have_text("Truncated")
    page.get_by_role("tab", name="Difficulty").click()
    expect(page.locator("#difficulty .legend")).to_contain_text(MARKUP)
    expect(page.locator("#difficulty .plot title", has_text=MARKUP).first).to_be_attached()


def test_every_tab_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    for tab in TABS:
        visit(page, f"tab={tab}")
        expect(page.locator(f"#{tab} .sheet:visible").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.set_viewport_size({"width": 1400, "height": 900})


def test_submit_a_bad_file_then_a_good_one(page, entries, tmp_path):
    good = outputs(20)
    before, upload = set(entries.iterdir()), page.locator("#outputs input[type=file]")
    page.get_by_role("tab", name="Submit").click()
    upload.set_input_files(write([good[0], good[0]], tmp_path / "bad.jsonl"))
    expect(page.locator("#submit .notice.bad")).to_contain_text("bad.jsonl:2")
    expect(page.get_by_role("button", name="Confirm")).to_be_hidden()

    page.locator("#outputs").get_by_role("button", name="Clear").click()
    upload.set_input_files(write(good, tmp_path / "good.jsonl"))
    expect(page.locator("#submit tr", has_text="overall")).to_contain_text("100.0%")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#submit .notice.bad")).to_contain_text("Name the model")
    assert set(entries.iterdir()) == before

    settings = write('{"model": "saved", "method": "cot", "shots": 3}', tmp_path / "settings.json")
    page.locator("#settings input[type=file]").set_input_files(settings)
    expect(page.get_by_role("textbox", name="Method")).to_have_value("cot")
    page.get_by_role("textbox", name="Model").fill("newcomer")
    page.get_by_role("button", name="Confirm").click()
    page.get_by_role("link", name="See the rankings").click()
    expect(page.locator("tr.entry").first).to_contain_text("newcomer cot 3-shot")
    shutil.rmtree(*set(entries.iterdir()) - before)
