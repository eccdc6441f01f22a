"""From a spec such as `openai/gpt-4o-mini` to a model."""

from pathlib import Path

from judgeaudit.errors import InputError
from judgeaudit.models.address import PROVIDERS
from judgeaudit.models.calls import Model, Settings
from judgeaudit.models.command import load_command
from judgeaudit.models.endpoint import Endpoint
from judgeaudit.models.function import load_function
from judgeaudit.models.local import MAX_TOKENS, load_local


def load_model(spec: str, settings: Settings | None = None, folder: Path = Path()) -> Model:
    """Checks the spec and touches no network. A function's file is in `folder`, and a command runs there."""
    settings = settings or Settings()
    if spec.startswith("python:"):
        return load_function(spec, folder)
    if spec.startswith("cmd:"):
        return load_command(spec, folder, settings.timeout)
    backend, _, name = spec.partition("/")
    if name and backend in PROVIDERS:
        return Endpoint(backend, name, settings)
    if name and backend == "hf":
        if set(settings.parameters) - {"temperature", "max_tokens"} or settings.parameters.get("temperature"):
            raise InputError(f"{spec}: runs at temperature 0, and takes no parameter but max_tokens.")
        return load_local(name, settings.parameters.get("max_tokens", MAX_TOKENS))
    forms = ", ".join(f"{known}/MODEL" for known in (*PROVIDERS, "hf"))
    raise InputError(f"{spec}: names no backend. Give {forms}, python:FILE:FUNCTION or cmd:COMMAND.")
