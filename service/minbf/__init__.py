"""Minimum Bayes factors and Bayesian Type I error as a stateless HTTP service."""
