"""Measurements, and the fitting of the win chance. docs/performance.md has the figures."""
