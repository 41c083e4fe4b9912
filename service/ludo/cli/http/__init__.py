"""gunicorn, run inside the command."""
