"""Using the command, and the service it starts, as an operator would."""

import subprocess

import httpx

from tests.support.service import LUDO, environment

NO_LOSS = {"LUDO_ALLOW_DATA_LOSS": ""}  # the default, which a test's `Service` overrides
QUIET = {"LUDO_LOG_LEVEL": "warning"}
# Making a client takes a tenth of a second of CPU, which a loop that polls would spend each time.
HTTP = httpx.Client(limits=httpx.Limits(max_keepalive_connections=0), timeout=30, trust_env=False)


def ludo(*args, **variables):
    return subprocess.run(
        [*LUDO, *args], env=environment(**variables), capture_output=True, text=True, timeout=60
    )


def refusal(*args, **variables):
    """The one line with which `ludo serve` gives up."""
    result = ludo("serve", "--port", "0", *map(str, args), **variables)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert line.startswith("Error: ")
    return line


def is_ready(url):
    try:
        return HTTP.get(f"{url}/readyz").status_code == 200
    except httpx.TransportError:
        return False


def begin_game(url):
    """Creates a game and rolls once, and returns the acknowledged game as a watcher sees it."""
    created = HTTP.post(f"{url}/v1/games", json={}).raise_for_status().json()
    game = created["game"]
    token = created["seat_tokens"][game["turn"]["color"]]
    rolled = HTTP.post(
        f"{url}/v1/games/{game['id']}/roll", json={}, headers={"Authorization": f"Bearer {token}"}
    )
    game = rolled.raise_for_status().json()["game"]
    del game["my_colors"]
    return game


def fetch(url, game):
    return HTTP.get(f"{url}/v1/games/{game['id']}").json()
