"""Whether a Redis is fit to hold games, and what to change if not. No check changes any data."""

import ssl
from collections.abc import Iterator
from contextlib import closing

import redis

from ludo.store import keys
from ludo.store.errors import Unavailable
from ludo.store.redis import permissions
from ludo.store.redis.configuration import check_configuration, read_facts
from ludo.store.redis.database import Database
from ludo.store.redis.findings import Finding, Needs
from ludo.store.redis.server import Server, text_of

OLDEST_VERSION = 7


def check(url: str, timeout: float, needs: Needs) -> dict[str, list[Finding]]:
    """By each primary's address. Raises Unavailable if none can be found."""
    with closing(Database(url, timeout)) as database:
        samples = _a_key_of_each_primary(database)
        found, silent = {}, 0
        for server, key in samples.items():
            path, (host, port) = database.topology.url.options.get("path"), server.address
            name = path or f"{host}:{port}"
            redis_cli = f"redis-cli -s {path}" if path else f"redis-cli -h {host} -p {port}"
            try:
                found[name] = list(_check_server(server, key, needs, redis_cli))
            except Unavailable as error:
                # A cluster serves without one primary for a while, but no wait fixes a certificate.
                silent += 1
                is_fatal = silent == len(samples) or _is_from_certificate(error)
                found[name] = [Finding(str(error), is_fatal)]
        return found


def _a_key_of_each_primary(database: Database) -> dict[Server, str]:
    names = [keys.shared(shard, "checkup") for shard in range(keys.SHARDS)]
    # If the URL names one member of a cluster, a redirection shows it.
    for name in () if database.topology.url.kind else names[::4]:
        try:
            database.call("EXISTS", name)
        except Unavailable:
            break  # the server's own checks say why
    return {database.topology.server_for(name): name for name in names}


def _check_server(server: Server, key: str, needs: Needs, redis_cli: str) -> Iterator[Finding]:
    server.send([("PING",)])
    facts = read_facts(server)
    if int(facts.get("redis_version", "99").split(".")[0]) < OLDEST_VERSION:
        version = facts["redis_version"]
        yield Finding(f"Redis is version {version}; Ludo needs {OLDEST_VERSION}.0 or later.", True)
    elif facts.get("redis_mode", facts.get("server_mode")) == "sentinel":
        yield Finding("That is a Sentinel. Write its URL as redis+sentinel://HOSTS/NAME.", True)
    else:
        yield from _check_permissions(server, key, needs)
        yield from check_configuration(server, facts, needs, redis_cli)


def _check_permissions(server: Server, key: str, needs: Needs) -> Iterator[Finding]:
    (missing,) = server.send([permissions.ask_for_missing(key)])
    if isinstance(missing, redis.ResponseError):
        yield Finding(f"Redis refuses a script on the keys ~ludo:*: {text_of(missing)}", True)
    elif missing:
        yield Finding(
            f"Redis denies or does not have {b', '.join(missing).decode()}. "
            "Ludo needs those commands, on the keys ~ludo:* and the channels &ludo:*.",
            True,
        )
    (waited,) = server.send([("WAIT", 0, 1)]) if needs.replicas else [0]
    if isinstance(waited, redis.ResponseError):
        advice = "Allow it, or unset LUDO_WAIT_FOR_REPLICAS."
        yield Finding(f"Redis refuses WAIT: {text_of(waited)}. {advice}", True)


def _is_from_certificate(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__context__
    return error is not None
