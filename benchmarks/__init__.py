"""Timings, as ratios to baselines from the same run. All traffic stays on loopback."""
