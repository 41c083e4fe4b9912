import hashlib
from importlib.resources import files
from typing import NamedTuple, Self


class Script(NamedTuple):
    source: bytes
    sha: str

    @classmethod
    def of(cls, source: bytes) -> Self:
        return cls(source, hashlib.sha1(source, usedforsecurity=False).hexdigest())


def _script(name: str, first_line: bytes = b"") -> Script:
    return Script.of(first_line + files("ludo.store").joinpath("lua", f"{name}.lua").read_bytes())


LOAD = _script("load")
COMMIT = _script("commit", b"#!lua\n")  # which Redis refuses as a whole once it is over maxmemory
COMMIT_ALLOW_OOM = _script("commit", b"#!lua flags=allow-oom\n")
CLAIM = _script("claim")
LEASE = _script("lease")
SPEND = _script("spend")
