"""How anything is kept in Redis: commits, receipts, queues and limits. It knows no subject."""
