"""Whether a Redis is fit to hold games, and what to change if not. No check changes any data."""

from collections.abc import Iterator
from contextlib import closing, suppress
from typing import NamedTuple

import redis

from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis import permissions
from ludo.store.redis.database import Database
from ludo.store.redis.server import Server, text_of

OLDEST_VERSION = 7
# By words in a failure to connect.
ADVICE = {
    "mismatch": (
        "Its certificate is for another name. Use that name, have a cluster or Sentinel announce "
        "host names, or add ssl_check_hostname=false to the URL."
    ),
    "key usage|key identifier|marked critical": (
        "Python 3.13 and later are strict about that. Renew the certificate, or add "
        "ssl_exclude_verify_flags=VERIFY_X509_STRICT to the URL."
    ),
    "certificate verify failed": "Add ssl_ca_certs=/path/of/its/ca.pem to the URL.",
    "no such file": "Check the paths in the URL.",
    "password|authentication": "Check the URL's user and password.",
    "": "Check the URL's host and port, and that it starts with rediss only if Redis uses TLS.",
}


class Finding(NamedTuple):
    text: str
    is_fatal: bool = False  # so the service could not work


class Needs(NamedTuple):
    replicas: int = 0
    scans: bool = False


def check(url: str, timeout: float, needs: Needs) -> dict[str, list[Finding]]:
    """By each primary's address. Raises Unavailable if none can be found."""
    with closing(Database(url, timeout)) as database:
        try:
            shards = _a_shard_of_each_primary(database)
        except Unavailable as error:
            raise Unavailable(_with_advice(error)) from None
        found, silent = {}, 0
        for server, shard in shards.items():
            name = database.topology.url.options.get("path") or "{}:{}".format(*server.address)
            try:
                found[name] = list(_check_server(server, shard, needs))
            except Unavailable as error:
                # A cluster serves without one primary for a while, but no wait mends a certificate.
                silent += 1
                is_fatal = silent == len(shards) or "certificate" in str(error)
                found[name] = [Finding(_with_advice(error), is_fatal)]
        return found


def _a_shard_of_each_primary(database: Database) -> dict[Server, int]:
    names = [keys.shared(shard, "game:x") for shard in range(keys.SHARDS)]
    # If the URL names one member of a cluster, a redirection shows it.
    for name in () if database.topology.url.kind else names[::4]:
        try:
            database.call("EXISTS", name)
        except Unavailable:
            break  # the server's own checks say why
    return {database.topology.server_for(name): shard for shard, name in enumerate(names)}


def _check_server(server: Server, shard: int, needs: Needs) -> Iterator[Finding]:
    server.send([("PING",)])
    facts = _facts(server)
    if int(facts.get("redis_version", "99").split(".")[0]) < OLDEST_VERSION:
        version = facts["redis_version"]
        yield Finding(f"Redis is version {version}; Ludo needs {OLDEST_VERSION}.0 or later.", True)
    elif facts.get("redis_mode", facts.get("server_mode")) == "sentinel":
        yield Finding("That is a Sentinel. Write its URL as redis+sentinel://HOSTS/NAME.", True)
    else:
        yield from _check_permissions(server, shard, needs)
        yield from map(Finding, _check_configuration(facts, needs))


def _facts(server: Server) -> dict[str, str]:
    """Hosted servers may refuse either command, or answer it with less than usual."""
    info = save = None
    with suppress(Unavailable):
        info = server.ask("INFO")
        if b"aof_enabled:0" in info:
            save = server.ask("CONFIG", "GET", "save")
    lines = info.decode(errors="replace").splitlines() if isinstance(info, bytes) else []
    facts = dict(line.split(":", 1) for line in lines if ":" in line)
    if isinstance(save, list) and len(save) == 2:
        facts["save"] = save[1].decode()
    return facts


def _check_permissions(server: Server, shard: int, needs: Needs) -> Iterator[Finding]:
    (reply,) = server.send([permissions.question(shard, needs.scans)])
    if isinstance(reply, redis.ResponseError):
        is_lasting = _is_denial(reply)
        advice = "Ludo needs Redis 7, with +eval and ~ludo:*." if is_lasting else "Try again."
        yield Finding(f"Redis refuses to run a script: {text_of(reply)}. {advice}", is_lasting)
    elif denied := [command.decode() for command in reply]:
        is_fatal = any(map(permissions.stops_play, denied))
        yield Finding(
            f"Redis does not allow {', '.join(denied)}, so "
            f"{'no game can be played' if is_fatal else 'some features will fail or be late'}. "
            "Allow those commands, the keys ~ludo:* and the channels &ludo:*.",
            is_fatal,
        )
    (waited,) = server.send([("WAIT", 0, 1)]) if needs.replicas else [0]
    if isinstance(waited, redis.ResponseError):
        yield Finding(
            f"Redis refuses WAIT: {text_of(waited)}. Allow it, or unset LUDO_WAIT_FOR_REPLICAS.",
            _is_denial(waited),
        )


def _is_denial(reply: redis.ResponseError) -> bool:
    """As against a refusal that may pass, such as a rate limit's or a failover's."""
    return any(words in text_of(reply) for words in ("NOPERM", "unknown command", "compiling"))


def _check_configuration(facts: dict[str, str], needs: Needs) -> Iterator[str]:
    wanted = {"aof_enabled": "persistence", "maxmemory_policy": "eviction", "maxmemory": "memory"}
    if unknown := [what for fact, what in wanted.items() if fact not in facts]:
        yield (
            f"Redis's INFO is denied or incomplete, so this cannot check its {', '.join(unknown)}. "
            "Allow +info, or see that it has appendonly yes, a maxmemory and the policy noeviction."
        )
    if facts.get("aof_enabled") == "0":
        if "save" not in facts:
            yield "Redis has no append-only file, so a restart may lose games. Set appendonly yes."
        elif facts["save"]:
            yield "A crash loses all since Redis's last snapshot. Set appendonly yes."
        else:
            yield "Redis has no persistence, so a restart loses every game. Set appendonly yes."
    if (policy := facts.get("maxmemory_policy", "noeviction")) != "noeviction":
        yield f"Redis may evict games: its maxmemory-policy is {policy}. Set it to noeviction."
    if (limit := facts.get("maxmemory")) == "0":
        yield "Redis has no memory limit, so callers can fill its machine. Set maxmemory."
    elif limit and int(facts.get("used_memory", 0)) > 0.9 * int(limit):
        yield "Redis is within a tenth of its maxmemory, so creating gets 503. Raise it."
    if facts.get("role") == "slave":
        yield "Redis is a replica, so writes will get 503. Give the primary's URL, or Sentinel's."
    if int(facts.get("connected_slaves", needs.replicas)) < needs.replicas:
        yield "Redis has fewer replicas than LUDO_WAIT_FOR_REPLICAS, so writes will get 503."


def _with_advice(error: Unavailable) -> str:
    cause = str(error)
    advice = next(
        text for words, text in ADVICE.items() if any(w in cause.lower() for w in words.split("|"))
    )
    return f"{cause.rstrip('.')}. {advice}"
