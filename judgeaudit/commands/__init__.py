"""One module for each command. `audit/` holds the audit's steps."""
