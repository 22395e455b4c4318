"""Everything that `make course` writes."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from publish.address import WHEEL
from publish.course import assignments, handouts, notebooks, pdf, site, slides

PRODUCTS = {
    "slides": "a deck a chapter, with live explorers: open index.html",
    site.PDF: "the whole book",
    site.ZIP: "the book, slides, PDF and worksheets, for use with no network",
    "worksheets": "each chapter's exercises, without solutions",
    "assignments": "the students' copies, for the class named in assignments/class.txt",
    "site": "what to publish",
}


def write_course(browser: Browser, book: Path, course: Path, shape: assignments.Geometry) -> None:
    """Write PRODUCTS into `course` from the built HTML. Nothing else in `course` is touched."""
    course.mkdir(parents=True, exist_ok=True)
    # Made aside, so that a failure leaves the last course whole.
    with TemporaryDirectory(dir=course) as scratch:
        made = Path(scratch)
        handouts.write_students_copies(made / "assignments", shape)
        notebooks.write_worksheets(made / "worksheets")
        for folder in "worksheets", "assignments":
            shutil.copy(book / WHEEL, made / folder)
        with ThreadPoolExecutor() as pool:  # Python draws the slides while Chromium prints
            drawing = pool.submit(slides.decks, book)
            pdf.write_pdf(browser, book, made / site.PDF)
        decks = drawing.result()
        slides.write_decks(decks, made / "slides", "_static")
        shutil.copytree(book / "_static", made / "slides" / "_static")
        site.write_site(book, decks, made)
        for name in PRODUCTS:
            if (course / name).exists():
                (course / name).rename(made / f"old-{name}")
            (made / name).rename(course / name)
