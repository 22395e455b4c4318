"""The decks, as a class sees them from the back of the room and as a lecturer drives them."""

import builtins
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from publish import generated
from publish.browser.names import names_in
from publish.course import notebooks
from publish.course.demonstrations import demonstrations
from publish.course.screens import shows_code
from swimlib.book.explorers import EXPLORERS

LEAST = 24  # pixels
SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]
NAMES = [name for names in notebooks.parts().values() for name in names if name[0].isdigit()]
FAULTS = Path(__file__).with_name("slide_faults.js").read_text(encoding="utf-8")
WALK = f"""async (least) => {{
  const faultsOf = {FAULTS};
  const faults = [];
  for (let n = 0; n < Reveal.getTotalSlides(); n++) {{
    Reveal.slide(n);
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const found = faultsOf(least);
    const edit = document.querySelector(".present .edit");
    edit?.click();
    if (edit) found.push(...faultsOf(least).map((fault) => `editing: ${{fault}}`));
    edit?.click();
    faults.push(...found.map((fault) => `${{n + 1}} at ${{innerWidth}}: ${{fault}}`));
  }}
  return faults;
}}"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def open_deck(page, course, name, slide=""):
    address = (course / "slides" / f"deck-{name}.html").as_uri()
    page.goto(f"{address}#/{slide}", wait_until="domcontentloaded")
    page.wait_for_function("window.Reveal?.isReady()")


def walk(page):
    """What is wrong with any slide of the open deck, on either screen."""
    faults = []
    for screen in SCREENS:
        page.set_viewport_size(screen)
        page.wait_for_function(f"Reveal.getConfig().width === {screen['width']}")
        faults += page.evaluate(WALK, LEAST)
    return faults


@pytest.fixture(scope="module")
def still(browser):
    """A page in which Python never arrives, which saves its start for every deck."""
    with browser.new_page(viewport=SCREENS[0], reduced_motion="reduce") as page:
        page.add_init_script("IntersectionObserver.prototype.observe = () => {}")
        yield page


@pytest.mark.parametrize("name", ["index", *NAMES])
def test_every_slide_fits_and_can_be_read_on_both_screens(course, still, name):
    open_deck(still, course, name)
    assert walk(still) == []
    assert still.locator("[data-mjx-error]").count() == 0
    prose = still.locator(".stage :is(p, li, td), .notes p").all_text_contents()
    assert [text for text in prose if "$" in text] == []
    tagged = sum("slide" in notebooks.tags(cell) for cell in notebooks.chapter(name).cells)
    assert still.locator(".stage").count() >= tagged


def test_the_measure_sees_a_shrunken_drawing_and_text_that_is_cut_or_overprinted(still):
    still.goto("about:blank")
    still.set_content(
        """<section class="present" style="font-size: 30px"><svg viewBox="0 0 400 100" width="200">
        <text y="50">map</text><text y="52">over</text></svg><p style="margin-top: 800px">low"""
    )
    assert still.evaluate(FAULTS, LEAST) == [
        "15.0 px: map",
        "15.0 px: over",
        "cut: low",
        "overprinted: map | over",
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_deck_shows_where_its_codes_names_come_from_and_names_its_exercises(name):
    cells, known = notebooks.chapter(name).cells, set(dir(builtins))
    for cell in cells:
        if "setup" in notebooks.tags(cell) or "slide" in notebooks.tags(cell):
            known |= set(re.findall(r"`(\w+)`", cell.metadata.get("slide_lead", "")))
            if shows_code(cell):
                assert names_in(cell.source).reads - known == set(), cell.source
                known |= names_in(cell.source).sets
    (slide,) = (cell for cell in cells if cell.source.startswith("## Exercises"))
    assert "slide" in notebooks.tags(slide)
    prose = "\n".join(cell.source for cell in cells)
    numbers = re.findall(r"(?m)^### (?:Exercise|Question) (\d+\.\d+)", prose)
    assert numbers[0] in slide.source and numbers[-1] in slide.source


def test_each_demonstration_has_its_slides_at_its_settings_and_its_question_in_the_notes(course):
    every = list(demonstrations())
    assert [each.number for each in every] == list(range(1, len(every) + 1))
    for each in every:
        deck = parsed(course / "slides" / f"deck-{each.steps[0].chapter}.html")
        first = deck.select_one(f"#demonstration-{each.number}")
        before = first.find_previous_sibling("section").select_one(".notes")
        assert f"Next is demonstration {each.number}.\nAsk: " in before.text
        shown = [first, *first.find_next_siblings("section")]
        for step, slide in zip(each.steps, shown, strict=False):
            wanted = EXPLORERS[step.explorer].settings(step.settings)
            assert json.loads(slide.select_one(".swim-explorer")["data-settings"]) == wanted
            assert slide.select_one(".notes em").text.startswith("Ask: ")
            assert "Ask: " not in slide.select_one(".stage").text


def test_the_plans_and_the_contents_link_to_slides_that_exist(course):
    linked = {}
    for page in "chapters/teaching.html", "slides/index.html":
        path = course / "site" / page
        linked[page] = {link["href"] for link in parsed(path).select("a[href*='deck-']")}
        for address in map(urlsplit, linked[page]):
            deck = (path.parent / address.path).read_text(encoding="utf-8")
            assert f'<section id="{address.fragment[1:]}"' in deck or address.fragment in (
                "",
                "/title",
            ), address
        for each in demonstrations():
            assert any(link.endswith(f"#/demonstration-{each.number}") for link in linked[page])
    assert {f"deck-{name}.html" for name in NAMES} <= linked["slides/index.html"]


def test_the_keys_turn_the_slide_after_any_control_has_been_touched(unzipped, offline):
    open_deck(offline, unzipped, "04-q-learning", "demonstration-5")
    here, present = offline.evaluate("Reveal.getIndices().h"), offline.locator("section.present")
    slider = present.locator("input[name=seed]")
    slider.press("Shift+ArrowLeft")
    wanted = EXPLORERS["q-learning"].draw({"seed": 21}).note
    expect(present.locator(".swim-note")).to_have_text(wanted, timeout=120_000)
    assert offline.evaluate(FAULTS, LEAST) == []
    assert offline.locator(".swim-explorer:not([data-state=static])").count() == 1  # none redrawn
    present.get_by_role("button", name="Reset").click()
    expect(slider).to_have_value("22")
    for control in slider, present.locator(":checked"), present.get_by_role("button", name="Reset"):
        for key, turn in ("ArrowRight", 1), ("PageDown", 1), ("ArrowLeft", -1), ("PageUp", -1):
            control.press(key)
            assert offline.evaluate("Reveal.getIndices().h") == here + turn
            offline.evaluate(f"Reveal.slide({here})")
    expect(slider).to_have_value("22")
    expect(present.locator(":checked")).to_have_value("1")

    offline.keyboard.press("End")
    offline.keyboard.press("PageDown")
    expect(offline.locator(".present h1")).to_have_text(
        generated.title(notebooks.chapter(NAMES[4]))
    )


@pytest.mark.parametrize(
    ("name", "explorer"),
    [("12-your-swimmer", "your-table"), ("13-river", "river"), ("17-deep-q", "dqn")],
)
def test_a_crowded_explorer_leaves_half_the_height_to_its_drawing(course, still, name, explorer):
    still.set_viewport_size(SCREENS[0])
    open_deck(still, course, name)
    slide = still.locator(f"section:has([data-explorer={explorer}])").first
    slide.evaluate("(slide) => Reveal.slide(Reveal.getIndices(slide).h)")
    drawings = slide.locator("[data-fitted] .panels svg[role=img]")
    drawings.first.wait_for()
    assert max(each.bounding_box()["height"] for each in drawings.all()) > 720 / 2


def test_the_long_verdict_on_a_faulty_table_fits_beside_its_editor(course, still):
    explorer = EXPLORERS["your-table"]
    ((name, table),) = (each for each in explorer.settings({}).items() if "LL," in str(each[1]))
    faulty = explorer.draw({name: table.replace("SL,extend_left,1.40", "SL,extend_left,1.60")})
    assert "do not cancel" in faulty.note
    open_deck(still, course, "12-your-swimmer")
    still.locator(".swim-frame").evaluate("(frame, html) => frame.innerHTML = html", faulty.html)
    assert walk(still) == []


def test_the_speakers_window_shows_the_question(course, still):
    open_deck(still, course, "03-bellman", "demonstration-3")
    with still.expect_popup() as opened:
        still.keyboard.press("s")
    with opened.value as speaker:
        notes = speaker.locator(".speaker-controls-notes")
        expect(notes).to_contain_text("Is it enough to look ten ahead?", timeout=30_000)
