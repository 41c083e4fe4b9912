"""Plays one ranked game, or the rest of it, and writes each change that it is told of."""

import asyncio
import json
import sys
from pathlib import Path

from ludo_client import AsyncLudo, FileStorage, Ludo

url, app_id, folder, kind = sys.argv[1:]
storage = FileStorage(Path(folder, "storage"))


def write(change):
    with Path(folder, "journal").open("a") as journal:
        journal.write(json.dumps({"events": change.events, "rewoundTo": change.rewound_to}) + "\n")


def choose(turn, _):
    return turn["legal_moves"][-1]


def play():
    with Ludo(url, storage=storage) as ludo:
        ludo.guest(app_id, name="Asha")
        [table] = ludo.resume() or [ludo.search(queue="ranked")]
        table.on_change(write)
        table.play(choose)
        print(table.id, *table.colors, table.verify_dice())


async def play_async():
    async with AsyncLudo(url, storage=storage, stream=False) as ludo:
        await ludo.guest(app_id, name="Ben")
        [table] = await ludo.resume() or [await ludo.search(queue="ranked")]
        table.on_change(write)
        await table.play(choose)
        print(table.id, *table.colors, await table.verify_dice())


play() if kind == "sync" else asyncio.run(play_async())
