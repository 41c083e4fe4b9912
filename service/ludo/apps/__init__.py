"""The apps that use the service: their keys, settings and queues, and what they forbid."""
