"""Live updates. A listener is only a cursor and a bell: it holds no queue."""
