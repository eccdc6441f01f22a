"""The steps that commands are made of: each joins readers, judges and the store for one task."""
