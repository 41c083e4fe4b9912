from ludo.store.messages import Message


class LedgerVoided(Message, frozen=True):
    """A ledger is both voided and filled in. Either can come first."""

    game_id: str
