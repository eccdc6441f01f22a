"""Loading, capturing and filling in a judge's prompt."""

from judgeaudit.prompts.prompt import Prompt, load_prompt

__all__ = ["Prompt", "load_prompt"]
