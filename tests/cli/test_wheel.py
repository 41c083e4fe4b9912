import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx

from tests.cli.helpers import begin_game, fetch
from tests.support.service import Service

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "service/ludo/web/static"
FONTS = "ludo/pictures/fonts"


def test_a_wheel_installed_elsewhere_serves(tmp_path, monkeypatch):
    build = ["hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run([sys.executable, "-m", *build], cwd=ROOT, check=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("env", symlinks=True)
    python = tmp_path / "env/bin/python"
    install = ["uv", "pip", "install", "--offline", "--no-cache", "--no-deps", "--python", python]
    subprocess.run([sys.executable, "-m", *install, *tmp_path.glob("*.whl")], check=True)
    # Borrows the dependencies. Their own .pth files, which name the checkout, are not read.
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    origin = subprocess.check_output([python, "-c", "import ludo; print(ludo.__file__)"], text=True)
    assert origin.startswith(str(packages))
    fonts = {file.name for file in (packages / FONTS).iterdir()}
    assert fonts == {file.name for file in (ROOT / "service" / FONTS).iterdir()}

    class Installed(Service):
        command = (tmp_path / "env/bin/ludo",)

    with Installed() as service:
        game = begin_game(service.url)
        assert fetch(service.url, game) == game
        for path in ("/docs", "/openapi.json"):
            assert httpx.get(service.url + path).status_code == 200
        assert httpx.get(service.url).content == (PAGE / "index.html").read_bytes()
        with httpx.Client(base_url=f"{service.url}/static") as assets:
            for file in {*PAGE.rglob("*.*"), *(PAGE / "client").iterdir()}:  # that is a link
                assert assets.get(str(file.relative_to(PAGE))).content == file.read_bytes()
