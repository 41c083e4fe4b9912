"""Runs the docs' examples: each `bash` block must print the `text` block that follows it."""

import re
from pathlib import Path

import pytest

from tests.support.tools import need, run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```bash\n(.*?)```\s+```text\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize(
    ("script", "output"),
    [
        pytest.param(*example, id=f"{page.name}-{number}")
        for page in PAGES
        for number, example in enumerate(EXAMPLE.findall(page.read_text()), 1)
    ],
)
def test_an_example_prints_what_the_page_shows(two_services, tmp_path, script, output):
    for tool in ("bash", "curl", "jq"):
        need(tool)
    address = two_services[0].http.base_url.netloc.decode()
    script = script.replace("localhost:8000", address)
    assert run("bash", "-euo", "pipefail", "-c", script, cwd=tmp_path) == output


def test_the_readme_has_an_example_and_lists_every_page():
    readme = PAGES[0].read_text()
    assert EXAMPLE.search(readme)
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
