"""Frozen results, with the fields that openapi.yaml describes."""
