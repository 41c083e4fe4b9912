"""Webhooks, by the Standard Webhooks spec: managing them, and delivering to them."""
