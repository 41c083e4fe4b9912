import hashlib
from importlib.resources import files
from typing import NamedTuple


class Script(NamedTuple):
    source: bytes
    sha: str


def _script(name: str) -> Script:
    source = files("ludo.store").joinpath("lua", f"{name}.lua").read_bytes()
    return Script(source, hashlib.sha1(source, usedforsecurity=False).hexdigest())


LOAD = _script("load")
COMMIT = _script("commit")
LEASE = _script("lease")
DELIVERY = _script("delivery")
SPEND = _script("spend")
