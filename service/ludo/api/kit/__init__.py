"""Settles how flask-smorest reads bodies, reports errors and writes the spec, for all routes."""
