"""Each library installs in every way that the docs give, and brings nothing of the server."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.tools import run

CLIENTS = Path(__file__).parents[2] / "clients"
USE_TYPESCRIPT = """
import { type Game, Ludo, LudoError } from "ludo-client";
import { fileStorage } from "ludo-client/node";

const ludo = new Ludo({ url: process.argv[2], storage: fileStorage("stored") });
const table = await ludo.create({ seats: [{}, { kind: "bot" }] });
const game: Game = await table.resign();
console.log(game.status, new LudoError({ code: "a", detail: "b" }).code);

export async function mistakes() {
  // @ts-expect-error
  await ludo.api.move(game.id, {});
  // @ts-expect-error
  await ludo.create({ seat: [] });
  // @ts-expect-error
  table.onChange(({ events }) => events[0].dye);
}
"""
USE_PYTHON = """
import sys
import ludo_client

table = ludo_client.Ludo(sys.argv[1]).create(seats=[{}, {"kind": "bot"}])
print(table.resign()["status"], ludo_client.__file__)
"""


@pytest.fixture
def checkout(tmp_path):
    built = shutil.ignore_patterns("node_modules", "__pycache__")
    return shutil.copytree(CLIENTS, tmp_path / "ludo/clients", ignore=built).parent


@pytest.mark.parametrize("source", ["checkout", "package"])
def test_javascript(source, checkout, tmp_path, two_services):
    library, app = checkout / "clients/js", tmp_path / "app"
    app.mkdir()
    (app / "package.json").write_text('{"type": "module"}')
    if source == "package":
        library = app / run("npm", "pack", "--silent", library, cwd=app).strip()
    run("npm", "install", "--offline", "--no-audit", library, cwd=app)
    assert [path.name for path in app.glob("node_modules/[!.]*")] == ["ludo-client"]

    tools = json.loads((CLIENTS / "js/package.json").read_text())["devDependencies"]
    wanted = [f"{name}@{tools[name]}" for name in ("typescript", "@types/node")]
    run("npm", "install", "--prefer-offline", "--no-audit", *wanted, cwd=app)
    (app / "use.ts").write_text(USE_TYPESCRIPT)
    run("npx", "--no", "--", "tsc", "--strict", "--module", "nodenext", "use.ts", cwd=app)
    assert run("node", "use.js", str(two_services[0].http.base_url), cwd=app) == "finished a\n"


@pytest.mark.parametrize("source", ["checkout", "package", "git"])
def test_python(source, checkout, tmp_path, two_services):
    library, packages = checkout / "clients/python", tmp_path / "packages"
    pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
    offline = ("--no-index", "--no-build-isolation", "--no-deps")
    if source == "package":
        run(*pip, "wheel", *offline, library, cwd=tmp_path)
        [library] = tmp_path.glob("*.whl")
    if source == "git":
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
        for command in (["init"], ["add", "."], [*author, "commit", "--message=Add"]):
            run("git", *command, cwd=checkout)
        library = f"git+{checkout.as_uri()}#subdirectory=clients/python"
    run(*pip, "install", *offline, "--target", packages, library)

    [metadata] = packages.glob("*.dist-info/METADATA")
    lines = metadata.read_text().splitlines()
    assert [line for line in lines if "Requires-Dist" in line] == ["Requires-Dist: httpx<1,>=0.27"]
    assert (packages / "ludo_client/py.typed").exists()
    no_server = "import sys; sys.modules.update(dict.fromkeys(['ludo', 'flask', 'redis']))"
    url = str(two_services[0].http.base_url)
    printed = run(sys.executable, "-c", no_server + USE_PYTHON, url, PYTHONPATH=str(packages))
    assert printed == f"finished {packages}/ludo_client/__init__.py\n"
