"""Finds a prompt in the file that a user keeps it in: text, YAML, TOML, JSON or Python."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.models.redact import one_line
from judgeaudit.prompts.placeholders import EITHER, words_of
from judgeaudit.prompts.python_strings import read_python
from judgeaudit.prompts.python_values import OPAQUE, Unfilled
from judgeaudit.prompts.template import DEFAULT, Message, parse_template

WHOLE_FILE = "."

_STRUCTURED = (".yaml", ".yml", ".toml", ".json", ".py")
_SECTION = re.compile(r"^\[(system|developer|user|assistant)\][ \t]*\n", re.MULTILINE | re.IGNORECASE)
_PART_WORDS = {"system", "sys", "user", "human", "prompt", "template", "message", "msg"}
_FIELD = re.compile(r"(?<!\{)\{([^\W\d]\w*)\}(?!\})")
_TWICE_FORMATTED = re.compile(r"\{\{\w+\}\}")
_SPEAKERS = {"human": "user", "ai": "assistant"}

Place = tuple[str, ...]  # the keys that lead to a value
Found = dict[str, list[Message]]


def split_spec(spec: str, folder: Path) -> tuple[Path, str]:
    file, _, key = spec.rpartition(":")
    if file and not (folder / spec).exists() and Path(file).suffix:
        return folder / Path(file).expanduser(), key
    return folder / Path(spec).expanduser(), ""


def read_prompt_file(path: Path, key: str, given: Mapping[str, str]) -> Found:
    """The messages, by category."""
    if path.suffix.lower() not in _STRUCTURED:
        if key:
            raise InputError(f"{path}: a text file has no keys. Leave out `:{key}`.")
        return {DEFAULT: sections(_text(path))}
    tree = read_tree(path)
    steps, node, parent = _follow(tree, "" if key == WHOLE_FILE else key, path)
    found = dict(_search(tree, (), given, set()))
    if messages := _messages(node, steps[-1] if steps else "", parent):
        return {DEFAULT: _fullest(messages, found.values())}
    found = {place: messages for place, messages in found.items() if place[: len(steps)] == steps}
    if not found:
        place = f"{path}, {key}" if key else path
        raise InputError(f"{place}: has no prompt with a gold and a candidate. Name one as {path.name}:KEY.")
    return _choose(found, steps if key else None, path)


def read_python_prompt(path: Path, key: str, given: Mapping[str, str]) -> Found:
    """As `read_prompt_file`, but refuses a prompt if the harness may send more than was worked out."""
    tree, file = read_tree(path), read_python(_text(path))
    constants = [[("user", text)] for text in tree.values() if isinstance(text, str)]
    chats = [messages for chat in file.chats if (messages := _messages(chat, "", None))]
    try:
        found = read_prompt_file(path, key, given)
        texts = tuple(text for messages in found.values() for _, text in messages if text)
        added_to = [text for chat in chats for _, text in chat if any(part in text for part in texts)]
        if computed := re.search(rf"{OPAQUE}(\d+)", str([texts, added_to])):
            raise InputError(f"{path}, line {computed[1]}: only running the file could tell what this is.")
    except InputError as error:
        slots = _unfilled_slots(constants, given)
        raise InputError(f"{error} Its code fills in {slots}." if slots else str(error)) from None
    if slots := _unfilled_slots(found.values(), given):
        raise InputError(f"{path}: is built from {slots}, whose text is not written out here.")
    for_others = [chat for chat in chats if not _is_for_a_judge(chat, given) and _has_own_words(chat)]
    systems = file.systems.keys() - {text for chat in for_others for _, text in chat}
    for messages in found.values():
        if systems and messages not in chats and systems.isdisjoint(text for _, text in messages):
            line = min(file.systems[text] for text in systems)
            raise InputError(f"{path}, line {line}: cannot tell whether this system message is the judge's.")
    return found


def _unfilled_slots(prompts: Iterable[list[Message]], given: Mapping[str, str]) -> str:
    """The fields that code fills, in prompts whose placeholders are of another style."""
    slots = []
    for messages in prompts:
        known = {
            *parse_template(messages, given).roles,
            *(name for name in given if given[name] == "literal"),
        }
        built = [text for _, text in messages if isinstance(text, Unfilled) or _TWICE_FORMATTED.search(text)]
        slots += [f"`{name}`" for text in built for name in _FIELD.findall(text) if name not in known]
    return ", ".join(dict.fromkeys(slots))


def _has_own_words(messages: list[Message]) -> bool:
    return any(role == "user" and " " in text for role, text in messages)


def _choose(found: Mapping[Place, list[Message]], named: Place | None, path: Path) -> Found:
    """A table of prompts goes by category if the user named it, or if it has a default."""
    table, *other_tables = dict.fromkeys(place[:-1] for place in found)
    if not other_tables and len(found) > 1 and (table == named or (*table, DEFAULT) in found):
        return {place[-1]: messages for place, messages in found.items()}
    distinct: dict[tuple[Message, ...], str] = {}
    for place, messages in found.items():
        distinct.setdefault(tuple(_fullest(messages, found.values())), ".".join(place))
    if len(distinct) == 1:
        return {DEFAULT: list(*distinct)}
    keys = list(distinct.values())
    advice = f"Give {path.name}:{keys[0]}"
    if not other_tables:
        advice += f", or {path.name}:{'.'.join(table) or WHOLE_FILE} if there is one for each category"
    raise InputError(f"{path}: holds several prompts ({', '.join(keys)}). {advice}.")


def _fullest(messages: list[Message], others: Iterable[list[Message]]) -> list[Message]:
    """The messages with those that the file sends along with them, as a call in a harness does."""
    return max([messages, *(other for other in others if set(messages) < set(other))], key=len)


def sections(text: str) -> list[Message]:
    """Text that opens with `[system]` or `[user]` on a line is split at such lines."""
    before, *parts = _SECTION.split(text)
    if before.strip() or not parts:
        return [("user", text)]
    texts = [part.removesuffix("\n") for part in parts[1:-1:2]] + parts[-1:]
    return [(role.lower(), part) for role, part in zip(parts[::2], texts, strict=True)]


def read_tree(path: Path) -> Any:
    import yaml

    text, kind = _text(path), path.suffix.lower()
    try:
        if kind == ".py":
            return read_python(text).strings
        if kind == ".toml":
            return tomllib.loads(text)
        return json.loads(text) if kind == ".json" else yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: cannot be read ({error.problem}). Mend the file.") from None
    except (ValueError, SyntaxError, RecursionError, yaml.YAMLError) as error:
        raise InputError(f"{path}: cannot be read ({one_line(str(error))}). Mend the file.") from None


def _text(path: Path) -> str:
    from judgeaudit.formats import read_text

    return read_text(path).replace("\r\n", "\n")


def _children(node: Any) -> dict[str, Any]:
    if isinstance(node, list):
        return {str(index): child for index, child in enumerate(node)}
    return {str(name): child for name, child in node.items()} if isinstance(node, dict) else {}


def _follow(tree: Any, key: str, path: Path) -> tuple[Place, Any, Any]:
    """The way to a dotted key, whose own parts may hold dots; what is there; and what holds that."""
    steps: list[str] = []
    node, parent = tree, None
    while key:
        children = _children(node)
        step = key if key in children else key.partition(".")[0]
        if step not in children:
            raise InputError(f"{path}: has no key `{'.'.join([*steps, step])}`. {suggest(step, children)}")
        steps.append(step)
        node, parent, key = children[step], node, key[len(step) + 1 :]
    return tuple(steps), node, parent


def _search(
    node: Any, place: Place, given: Mapping[str, str], seen: set[int]
) -> Iterator[tuple[Place, list[Message]]]:
    """Every judge's prompt under the node. YAML's aliases can lead back to a node already seen."""
    if id(node) in seen:
        return
    seen.add(id(node))
    for name, child in _children(node).items():
        messages = _messages(child, name, node)
        if messages is None:
            yield from _search(child, (*place, name), given, seen)
        elif _is_for_a_judge(messages, given) and not (isinstance(child, str) and _is_system(name)):
            yield (*place, name), messages


def _is_for_a_judge(messages: list[Message], given: Mapping[str, str]) -> bool:
    roles = set(parse_template(messages, given).roles.values())
    return len(roles & {"gold", "rubric_item", "candidate", EITHER}) >= 2


def _messages(node: Any, name: str, parent: Any) -> list[Message] | None:
    """The node as one prompt: a string, a list of messages, or a table with a system and a user part."""
    if isinstance(node, str):
        system = None if _is_system(name) else _system_beside(name, node, _children(parent))
        return [("system", system), ("user", node)] if system else sections(node)
    if isinstance(node, list):
        messages = [message for part in node if (message := _message(part))]
        return messages if messages and len(messages) == len(node) else None
    texts = {key: child for key, child in _children(node).items() if isinstance(child, str)}
    users = [key for key in texts if not _topic(key) and not _is_system(key)]
    return _messages(texts[users[0]], users[0], node) if len(users) == 1 and name else None


def _message(part: Any) -> Message | None:
    match part:
        case {"role": str(role), "content": str(text)} | [("system" | "user" | "human") as role, str(text)]:
            return _SPEAKERS.get(role, role), text
    return None


def _system_beside(name: str, prompt: str, siblings: Mapping[str, Any]) -> str | None:
    """`JUDGE_SYSTEM` goes with `JUDGE_PROMPT`, and a plain `system` or `instructions` with anything."""
    systems = {
        _topic(key): text for key, text in siblings.items() if isinstance(text, str) and _is_system(key)
    }
    instructions = siblings.get("instructions")
    if isinstance(instructions, str) and instructions not in prompt and "instructions}" not in prompt:
        systems.setdefault((), instructions)
    return systems.get(_topic(name)) or systems.get(())


def _is_system(name: str) -> bool:
    return not {"system", "sys"}.isdisjoint(words_of(name))


def _topic(name: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(name) if word not in _PART_WORDS)
