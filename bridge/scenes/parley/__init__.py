"""Parley: an argument that can escalate to blows."""
