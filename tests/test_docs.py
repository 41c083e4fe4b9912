"""Runs the docs' examples: each `bash` block must print the `text` block that follows it.

A block that begins with a comment such as `# name.py` is a file for its page's examples.
A `shell` block is like a `bash` one, but for a test service.
"""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from ludo.settings import Settings
from ludo.testing import running_service
from tests.support.tools import need, run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"```bash\n(.*?)```\s+```text\n(.*?)```", re.DOTALL)
TEST_SERVICE_EXAMPLE = re.compile(EXAMPLE.pattern.replace("bash", "shell"), re.DOTALL)
FILE = re.compile(r"```(?:python|js)\n(?:#|//) (\w+\.(?:py|mjs))\n(.*?)```", re.DOTALL)


def lay_out(page, folder, api):
    """Writes the page's files, beside the JavaScript library. Returns the service's address."""
    address = api.http.base_url.netloc.decode()
    for name, source in FILE.findall(page.read_text()):
        (folder / name).write_text(source.replace("localhost:8000", address))
    (folder / "node_modules").mkdir()
    (folder / "node_modules/ludo-client").symlink_to(ROOT / "clients/js")
    return address


@pytest.mark.slow
def test_the_readmes_client_plays_a_game(two_services, tmp_path):
    lay_out(PAGES[0], tmp_path, two_services[0])
    *events, result = run("node", "play.mjs", cwd=tmp_path).splitlines()
    assert events[-1] == f"{len(events)} game_finished"
    assert result in ("[ 'red' ] won", "[ 'yellow' ] won")


def test_a_ranked_game_takes_twenty_lines_in_each_library():
    files = dict(FILE.findall((ROOT / "docs" / "mobile.md").read_text()))
    assert max(len(files[name].splitlines()) for name in ("ranked.mjs", "ranked.py")) <= 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "script", "output"),
    [
        pytest.param(page, *example, id=f"{page.name}-{number}")
        for page in PAGES
        for number, example in enumerate(EXAMPLE.findall(page.read_text()), 1)
    ],
)
def test_an_example_prints_what_the_page_shows(
    two_services, redis_server, tmp_path, page, script, output
):
    for tool in ("bash", "curl", "jq"):
        need(tool)
    if "node " in script:
        need("node")
    address = lay_out(page, tmp_path, two_services[0])
    command = ("bash", "-euo", "pipefail", "-c", script.replace("localhost:8000", address))
    assert run(*command, cwd=tmp_path, LUDO_REDIS_URL=redis_server.url) == output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "output"),
    TEST_SERVICE_EXAMPLE.findall((ROOT / "docs" / "testing.md").read_text()),
    ids=["clock", "faults"],
)
def test_an_example_for_a_test_service_prints_what_the_page_shows(script, output):
    for tool in ("bash", "curl", "jq"):
        need(tool)
    with running_service() as service:
        variables = {"url": service.url, "key": service.app_key}
        assert run("bash", "-euo", "pipefail", "-c", script, **variables) == output


def test_the_table_of_settings_has_each_one_and_its_default():
    page = (ROOT / "docs" / "operating.md").read_text()
    rows = dict(re.findall(r"^\| `(LUDO_\w+)` \|[^|]*\| (?:`([^`]*)`)?", page, re.MULTILINE))
    assert rows.keys() == {f"LUDO_{setting.name.upper()}" for setting in fields(Settings)}
    del rows["LUDO_DATA_DIR"]  # its default depends on the platform
    assert Settings.load(rows) == Settings()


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
