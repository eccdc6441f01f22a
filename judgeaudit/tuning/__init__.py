"""Lint and ablation of a prompt."""
