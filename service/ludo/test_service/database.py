"""Redis as it would be if its clock were ahead. It must be one server, and the service's own."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from ludo.store import keys, scripts
from ludo.store.redis.database import Argument, Command, Database, ScriptRun, Server
from ludo.store.scripts import Script

# In milliseconds: how far `ahead` of Redis the service is, and the `goal` that advances have set.
CLOCK_KEY = keys.shared(0, "test:clock")
AGED_KEY = keys.shared(0, "test:aged")  # by key, how far ahead the service was at its last use


def _lua(name: str) -> bytes:
    return files("ludo.test_service").joinpath("lua", f"{name}.lua").read_bytes()


def _shifted(source: bytes) -> Script:
    flags, _, body = source.partition(b"\n")
    names = f"local CLOCK, AGED = '{CLOCK_KEY}', '{AGED_KEY}'".encode()
    return Script.of(b"\n".join((flags, names, _lua("shifted"), body)))


AGE, NOW, STEP = (_shifted(_lua(name)) for name in ("age", "now", "step"))
_SHIFTED = {s: _shifted(s.source) for s in vars(scripts).values() if isinstance(s, Script)}


class ShiftedDatabase(Database):
    def now(self) -> int:
        return int(self.run(NOW, [CLOCK_KEY]))

    def rough_now(self) -> int:
        return self.now()

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[Argument] = (),
        *,
        durable: bool = False,
    ) -> Any:
        return super().run(_SHIFTED.get(script, script), keys, arguments, durable=durable)

    def run_many(
        self, script: Script, runs: Sequence[ScriptRun], *, where_possible: bool = False
    ) -> list[Any]:
        return super().run_many(_SHIFTED.get(script, script), runs, where_possible=where_possible)

    def _send_to(self, server: Server, commands: Sequence[Command]) -> list[Any]:
        used = {key for command in commands for key in _keys_of(command)}
        return super()._send_to(server, [("EVAL", AGE.source, len(used), *used), *commands])[1:]


def _keys_of(command: Command) -> Sequence[Argument]:
    return command[3 : 3 + int(command[2])] if command[0] in ("EVAL", "EVALSHA") else command[1:2]
