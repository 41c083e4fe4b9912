"""Apps, their players, webhooks and feed: plain values, with no Redis and no HTTP."""
