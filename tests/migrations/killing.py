from ludo.migrations import running

KILLS = 4


class Killed(BaseException):
    pass


def migrate_with_kills(services, random, kills=KILLS):
    """Each run but the last dies after a few writes, partway through a round trip."""
    send, writes_left = services.database.send, 0

    def send_until_killed(server, commands):
        nonlocal writes_left
        writes = [n for n, c in enumerate(commands) if c[0] in ("EVALSHA", "DEL", "UNLINK", "ZREM")]
        if len(writes) > writes_left:
            send(server, commands[: writes[writes_left] + 1])
            raise Killed
        writes_left -= len(writes)
        return send(server, commands)

    services.database.send = send_until_killed
    for _ in range(kills):
        writes_left = int(random.expovariate(1 / 25))
        try:
            list(running.migrate(services, may_have_old_service=False))
        except Killed:
            continue
        break
    services.database.send = send
    list(running.migrate(services, may_have_old_service=False))
