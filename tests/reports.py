"""What a reader does with any report, in a browser."""

import re
import subprocess
import unicodedata

from helpers import read

CUT_OFF = """[...document.querySelectorAll("main *, nav *")]
    .filter(part => part.getClientRects().length && part.getBoundingClientRect().right > innerWidth + 1)
    .map(part => part.outerHTML.slice(0, 80))"""


def letters(text):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).lower()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def check_report(page, results, scratch):
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.locator(".summary").bounding_box()["y"] + page.locator(".summary").bounding_box()["height"] < 800
    assert not re.search("ignoring-authors|-only|unseen-prompts", page.locator(".summary").inner_text())
    _check_print(page, results, scratch)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    _check_buttons(page, results)
    page.set_viewport_size({"width": 390, "height": 800})
    assert not (cut := page.evaluate(CUT_OFF)), cut


def _check_print(page, results, scratch):
    """With the folds closed, and on a page's width."""
    page.pdf(path=scratch / "report.pdf", format="A4", margin=dict.fromkeys(["left", "right"], "15mm"))
    done = subprocess.run(["pdftotext", "-raw", scratch / "report.pdf", "-"], capture_output=True, check=True)
    printed, measures = letters(done.stdout.decode()), read(results / "tables/measures.csv")
    findings = measures[(measures["status"] == "finding") & measures["same_as"].isna()]["label"].tolist()
    wanted = [*page.locator(".l1 summary h3, .checks dd").all_text_contents(), *findings]
    assert findings and len(page.locator(".l1").all()) == measures["l1"].nunique()
    # A PDF gives right-to-left text back in the order in which it is drawn.
    missing = [text for text in wanted if letters(text) not in printed and letters(text)[::-1] not in printed]
    assert not missing, missing
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 800})
    assert not (cut := page.evaluate(CUT_OFF)), cut
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 1280, "height": 800})


def _check_buttons(page, results):
    for name in ("by-l1", "measures"):
        for label, form in (("CSV", "csv"), ("LaTeX", "tex")):
            button = page.locator(f"#table-{name}").get_by_text(label, exact=True)
            assert downloaded(page, button) == (results / f"tables/{name}.{form}").read_bytes()
    figure = page.locator("figure[data-name=audit]")
    assert downloaded(page, figure.get_by_text("PDF")) == (results / "figures/audit.pdf").read_bytes()
    assert downloaded(page, figure.get_by_text("PNG")).startswith(b"\x89PNG")

    page.evaluate("addEventListener('copy', event => window.copied = event.clipboardData.getData('text/html'))")
    page.locator("#table-by-l1").get_by_text("Copy for Word").click()
    assert page.evaluate("copied").count("<tr>") == page.locator("#table-by-l1 tr").count()

    table = page.locator("#table-audit")
    table.get_by_role("button", name="Accuracy").click()
    scores = [float(cell.split()[0]) for cell in table.locator("td:nth-last-child(2)").all_text_contents() if cell]
    assert scores == sorted(scores)
    table.get_by_role("searchbox").fill("copied")
    assert table.locator("tbody tr:visible").count() == 2
