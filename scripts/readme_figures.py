"""Run the sample, and make the manual's pictures of the desk and the record. It needs Chromium on PATH.

python -m scripts.readme_figures
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.browser import chromium

DOCS = Path(__file__).parents[1] / "docs"

# The page is many screens long. The picture keeps its top, the lead story and the first rows of verdicts.
ABRIDGED = """
    main > section:not(#receipts, #verdicts), footer, .group ~ *, #filter,
    .issue > h4 ~ h4, .issue > h4 ~ h4 ~ *, .heat tbody tr:nth-child(n + 6) { display: none }
    section { padding-top: 28px }
    body { padding-bottom: 12px }
"""

INTO_THE_LEAD = """box => {
    box.selectionStart = box.selectionEnd = box.value.indexOf("“", box.value.indexOf("###")) + 4;
    box.focus();
    box.click();
}"""


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "out"
        command = [sys.executable, "-m", "masthead", "run", "--sample", "--model", "extractive", "--out", str(out)]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("MASTHEAD_")}
        subprocess.run(command, env=environment | {"MASTHEAD_HOME": scratch}, check=True)
        photograph_desk(environment | {"MASTHEAD_HOME": scratch}, DOCS / "desk.png")
        photograph(out / "record.html", DOCS / "record.png")
    print("Wrote docs/desk.png and docs/record.png")


def photograph(record: Path, picture: Path) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1120, "height": 800}, device_scale_factor=1.5)
        page.goto(record.as_uri())
        page.add_style_tag(content=ABRIDGED)
        page.screenshot(path=picture, full_page=True)


def photograph_desk(environment: dict[str, str], picture: Path) -> None:
    command = [sys.executable, "-m", "masthead", "desk", "--sample", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as desk, chromium() as browser:
        try:
            page = browser.new_page(viewport={"width": 1200, "height": 780}, device_scale_factor=1.5)
            page.goto(desk.stdout.readline())
            page.get_by_role("link", name="Issue", exact=True).click()
            page.wait_for_load_state("networkidle")
            page.get_by_role("textbox").evaluate(INTO_THE_LEAD)
            page.locator("#receipt blockquote").first.wait_for()
            page.screenshot(path=picture)
        finally:
            desk.terminate()


if __name__ == "__main__":
    main()
