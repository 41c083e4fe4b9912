"""Safe retries of the controls. An ordinary receipt would lapse in an advance of a day."""

from collections.abc import Callable

from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.request import Request

RECEIPTS_KEY = keys.shared(0, "test:receipts")


def commit_once(request: Request, stage: Callable[[Commit], None]) -> bool:
    """`stage` runs again after a lost race. Returns whether the request is a repeat."""
    database, receipt_id = request.services.database, request.receipt_id
    while True:
        commit = Commit(allow_oom=True)
        if receipt_id:
            if fingerprint := database.call("HGET", RECEIPTS_KEY, receipt_id):
                request.require_same_body(fingerprint)
                return True
            commit.expect(None, "HGET", RECEIPTS_KEY, receipt_id)
            commit.write("HSET", RECEIPTS_KEY, receipt_id, request.fingerprint)
        stage(commit)
        if commit.send(database):
            return False
