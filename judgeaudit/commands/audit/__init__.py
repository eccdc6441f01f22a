"""The audit. `run.py` takes its steps in order: inputs, preparing, judging, reporting."""
