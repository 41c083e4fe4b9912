"""What callers can do, by subject. Every change goes through `transaction.py`."""
