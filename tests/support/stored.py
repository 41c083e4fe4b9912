"""Where things are in Redis, for tests that look at them there or damage them."""

from ludo.games.storage import reading
from ludo.migrations.status import FORMAT_KEY


def game_key(game_id):
    return reading.ref(game_id).key


def log_key(game_id):
    return reading.ref(game_id).log_key


def game_channel(game_id):
    [channel] = reading.source(game_id).channels
    return channel


def data_keys(redis):
    """All but the one that says which format the store has."""
    return [key for key in redis.client.keys("*") if key != FORMAT_KEY.encode()]


def round_trips(database):
    """A list that gets the names of the commands in each round trip from now on."""
    trips, send = [], database.send

    def note(server, commands):
        trips.append([command[0] for command in commands])
        return send(server, commands)

    database.send = note
    return trips
