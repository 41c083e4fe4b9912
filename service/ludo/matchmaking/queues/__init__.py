"""An app's queues, as matchmaking uses them and as its callers see them."""
