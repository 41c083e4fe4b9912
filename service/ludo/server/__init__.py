"""The processes: gunicorn's master and workers, admission, and the background loops."""
