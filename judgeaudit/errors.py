"""The two failures a user can act on. The command line prints their message and no traceback."""


class InputError(ValueError):
    """Bad input or usage (exit 2). The message is one line: the file, the place and the fix."""


class JudgeError(RuntimeError):
    """A model could not be run to the end (exit 3). Finished calls are already stored."""
