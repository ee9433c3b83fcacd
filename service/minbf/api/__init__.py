"""The only layer that knows HTTP. A view loads its request, calls the formulas and replies."""
