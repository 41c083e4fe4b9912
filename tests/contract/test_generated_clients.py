"""Clients are generated afresh from the spec, outside the checkout. See docs/generating.md."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.contract.later_release import LaterRelease
from tests.contract.reading import REQUESTS, objects_in
from tests.support.client import ok
from tests.support.contract import SPEC, SPEC_PATH
from tests.support.tools import need, need_jar, run

HERE = Path(__file__).parent
# These programs end too soon to gain from the optimising compiler.
QUICK_JVM = {"JDK_JAVA_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
QUEUE = {"seat_count": 2, "pools": ["gold"], "metadata": {"stake": "5"}}
APP = {"players_may": ["matchmake"], "emotes": ["wave"], "queues": {"duel": QUEUE}}


@pytest.fixture(scope="module")
def later_url(service):
    with LaterRelease(service.url) as proxy:
        yield proxy.url


@pytest.fixture
def play(live_api, key, later_url, tmp_path):
    """Runs a language's player, and checks that it changed only what it meant to."""

    def run_player(*command, **variables):
        app = ok(live_api.patch("/v1/app", APP | {"guests": False}, key))
        player_id = live_api.sign_in(key, external_id="zoe")["id"]
        path = f"/v1/players/{player_id}"
        player = ok(live_api.patch(path, {"name": "Z", "profile": {"avatar": "owl"}}, key))
        printed = run(*command, later_url, key, player_id, cwd=tmp_path, no_proxy="*", **variables)
        assert ok(live_api.get("/v1/app", key)) == app | {"guests": True}
        assert ok(live_api.get(path, key)) == player | {"name": "Zoë"}
        check_played_out(live_api, printed)

    return run_player


def check_played_out(api, printed):
    game = ok(api.get(f"/v1/games/{printed.split()[-1]}"))
    presets = {preset["name"]: preset["rules"] for preset in ok(api.get("/v1/rulesets"))["presets"]}
    assert game["status"] == "finished"
    assert game["winners"] in (["green"], ["purple"])
    asked = presets["beads"] | {"arms": 5, "dice": "two"}
    assert game["rules"] == asked, "the client sent options of its own"


def generate(generator, folder, *properties, spec=SPEC_PATH):
    """Returns openapi-generator's warnings."""
    need("java")
    options = [f"--input-spec={spec}", f"--generator-name={generator}"]
    options += [f"--additional-properties={setting}" for setting in properties]
    printed = run("openapi-generator-cli", "generate", *options, cwd=folder, **QUICK_JVM)
    return [line for line in printed.splitlines() if "ERROR" in line or "WARN" in line]


def copy_player(language, folder):
    shutil.copytree(HERE / language, folder, dirs_exist_ok=True)


def test_a_python_client_plays_a_whole_game(later_url, live_api, tmp_path):
    copy_player("python", tmp_path)
    options = ("--meta=none", "--output-path=generated", "--fail-on-warning")
    run("openapi-python-client", "generate", f"--path={SPEC_PATH}", *options, cwd=tmp_path)
    printed = run(sys.executable, "play.py", later_url, cwd=tmp_path, no_proxy="*")
    check_played_out(live_api, printed)


def test_a_typescript_client_plays_a_whole_game(later_url, live_api, tmp_path):
    need("node")
    copy_player("typescript", tmp_path)
    run("npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", cwd=tmp_path)
    run("npx", "--no", "--", "openapi-typescript", SPEC_PATH, "--output=ludo.d.ts", cwd=tmp_path)
    run("npx", "--no", "--", "tsc", cwd=tmp_path)
    check_played_out(live_api, run("node", "build/play.js", later_url, cwd=tmp_path))


def test_a_go_client_plays_a_whole_game(play, service, tmp_path):
    need("go")
    assert generate("go", tmp_path, spec=f"{service.url}/openapi-go.json") == []
    copy_player("go", tmp_path / "player")
    # Most of the time goes on optimising the standard library, so that is turned off.
    options = ("-gcflags=all=-N -l -dwarf=false", "-o=play")
    run("go", "build", *options, "./player", cwd=tmp_path, GOTOOLCHAIN="local", GOPROXY="off")
    play(tmp_path / "play")


def test_a_dart_client_plays_a_whole_game(play, tmp_path):
    need("dart")
    assert generate("dart", tmp_path) == []
    copy_player("dart", tmp_path)
    play("dart", "--packages=packages.json", "--enable-asserts", "play.dart")

    # Nor does any other request's optional field start with a value, which would be sent.
    sent = list(objects_in(REQUESTS))
    models = "".join(path.read_text() for path in tmp_path.glob("lib/model/*.dart"))
    for name, schema in SPEC["components"]["schemas"].items():
        if schema.get("properties") and schema in sent:
            [parameters] = re.findall(rf"^  {name}\(\{{(.*?)\}}\);", models, re.S | re.M)
            required = {field.replace("_", "") for field in schema.get("required", ())}
            assert set(re.findall(r"this\.(\w+) =", parameters.lower())) <= required, name


def test_a_kotlin_client_plays_a_whole_game(play, tmp_path):
    """Debian has neither Moshi nor OkHttp 5, the defaults, so this uses Gson and OkHttp5.kt."""
    need("kotlinc")
    jars = [need_jar(name) for name in ("okhttp", "okio", "gson")]
    assert generate("kotlin", tmp_path, "serializationLibrary=gson") == []
    for source in tmp_path.glob("src/main/**/*.kt"):
        code = re.sub(r"import okhttp3\.\w+\.Companion\..*", "", source.read_text())
        source.write_text(code.replace("import okhttp3.", "import okhttp5.*\nimport okhttp3.", 1))
    copy_player("kotlin", tmp_path / "src/main")
    options = ("-nowarn", "-classpath", os.pathsep.join(jars), "-d", "classes")
    run("kotlinc", *options, "src/main", cwd=tmp_path, **QUICK_JVM)
    play("kotlin", "-classpath", os.pathsep.join(["classes", *jars]), "PlayKt", **QUICK_JVM)


def test_a_csharp_client_plays_a_whole_game(play, tmp_path):
    need("dotnet")
    generate("csharp", tmp_path)
    copy_player("csharp", tmp_path)
    quiet = {
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    }
    options = ("--output=built", "--disable-build-servers")
    run("dotnet", "build", "Play.csproj", *options, cwd=tmp_path, **quiet)
    play("dotnet", "built/Play.dll")


@pytest.mark.parametrize(("generator", "suffix"), [("kotlin", "kt"), ("swift6", "swift")])
def test_a_mobile_client_is_generated_cleanly(generator, suffix, tmp_path):
    assert generate(generator, tmp_path) == []
    made = {path.stem.lower() for path in tmp_path.rglob(f"*.{suffix}")}
    assert made >= {"gamesapi", "playapi", "game", "event", "problem"}
    assert "seatcolor" not in made, "a closed type would refuse a colour that is added later"
