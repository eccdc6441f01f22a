"""The variables that send a command's model clients to the recorder, with no real key."""

import os
import re
from pathlib import Path

STAND_IN_KEY = "sk-judgeaudit-capture-stand-in"

_MODELS = "OPENAI|OPENROUTER|ANTHROPIC|GEMINI|GROQ|TOGETHER|DEEPSEEK|MISTRAL|XAI|LLM|MODEL|JUDGE|GRADER|EVAL"
_KEY = re.compile(rf"API_?(KEY|TOKEN)|({_MODELS}).*_(KEY|TOKEN)$", re.IGNORECASE)
_ADDRESS = re.compile(rf"({_MODELS}).*_(BASE_URL|API_BASE|API_URL)$", re.IGNORECASE)
_DROPPED = ("OPENAI_CUSTOM_HEADERS", "OPENAI_PROXY", "OPENAI_API_HOST")
# A path tells the service. Those whose requests we cannot send are caught too, so that they cost nothing.
_PATHS = {
    "OPENAI_BASE_URL": "/v1",
    "OPENAI_API_BASE": "/v1",
    "AZURE_OPENAI_ENDPOINT": "/azure",
    "AZURE_API_BASE": "/azure",
    "OPENROUTER_BASE_URL": "/openrouter/v1",
    "OPENROUTER_API_BASE": "/openrouter/v1",
    "OLLAMA_HOST": "/ollama",
    "ANTHROPIC_BASE_URL": "/other",
    "GOOGLE_GEMINI_BASE_URL": "/other",
}


def real_keys() -> list[str]:
    return [value for name, value in os.environ.items() if _KEY.search(name)]


def environment(url: str) -> dict[str, str]:
    """A harness may pick its service by which variables are set, so others' are added only if none is."""
    names = {*(name for name, value in os.environ.items() if value), *_names_in(Path(".env"))}
    keys = {name for name in names if _KEY.search(name)}
    openai = bool(names & {"OPENAI_API_KEY", "OPENAI_BASE_URL"})
    azure = any(name.startswith(("AZURE_OPENAI_", "AZURE_API_")) for name in names)
    services = ["OPENAI"] * openai + ["AZURE_OPENAI"] * azure
    if not services:
        has_key = any(re.match(_MODELS, name) for name in keys)
        services = ["OPENAI"] if has_key else ["OPENAI", "AZURE_OPENAI", "OPENROUTER", "ANTHROPIC"]
    ours = {name: f"{url}/v1" for name in names if _ADDRESS.search(name)}
    ours |= dict.fromkeys([*keys, *(f"{service}_API_KEY" for service in services)], STAND_IN_KEY)
    unused = ("OPENAI",) if "OPENAI" not in services else () if "AZURE_OPENAI" in services else ("AZURE",)
    ours |= {
        name: url + path for name, path in _PATHS.items() if name in names or not name.startswith(unused)
    }
    direct = ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), "127.0.0.1"]))
    ours |= {"NO_PROXY": direct, "no_proxy": direct, "PROMPTFOO_CACHE_ENABLED": "false"}
    kept = {name: value for name, value in os.environ.items() if name not in _DROPPED}
    # With both services' variables set, the openai module's own client asks which is meant.
    return {"OPENAI_API_TYPE": "openai" if "OPENAI" in services else "azure"} | kept | ours


def _names_in(dotenv: Path) -> list[str]:
    """Loaders of this file leave a variable alone if it is already set."""
    text = dotenv.read_text("utf-8-sig", errors="replace") if dotenv.is_file() else ""
    return re.findall(r"(?m)^\s*(?:export +)?(\w+) *= *\S", text)
