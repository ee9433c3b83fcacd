"""The formulas. Each is written once, in logs, for a single number and an array alike."""
