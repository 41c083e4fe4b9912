from ludo.store.messages import Message


class AppRevoked(Message, frozen=True):
    app_id: str
    at: int
