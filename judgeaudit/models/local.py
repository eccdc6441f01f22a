"""The backend for Hugging Face models run in this process: prompted ones and entailment ones."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, JudgeError
from judgeaudit.models.calls import Messages, Reply, Request, Send, cut_off, text_of
from judgeaudit.options import Calling

MAX_TOKENS = 256
_NO_STATED_LIMIT = 2048  # for models with relative positions, such as T5
_TOKENS_A_BATCH = 4096
_SPECIAL_TOKENS = ("bos_token_id", "eos_token_id", "decoder_start_token_id", "forced_bos_token_id")


@dataclass(frozen=True)
class Local:
    """A prompted model's requests hold `messages`; an entailment model's, `premise` and `hypothesis`."""

    source: str  # a name on the Hub, or a folder
    entailment: bool
    max_tokens: int

    remote = False
    batch_size = 8

    @property
    def name(self) -> str:
        return f"hf/{Path(self.source).resolve().name if Path(self.source).is_dir() else self.source}"

    def identity(self, calling: Calling) -> str:
        files = sorted(path for path in Path(self.source).glob("*") if path.is_file())
        return repr([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files])

    def request(self, messages: Messages) -> Request:
        return {"messages": messages, "max_tokens": self.max_tokens}

    @asynccontextmanager
    async def connect(self, calling: Calling) -> AsyncIterator[Send]:
        try:
            loaded = await asyncio.to_thread(_Loaded, self)
        except Exception as error:
            raise JudgeError(f"cannot be loaded ({error})") from None
        yield lambda requests: asyncio.to_thread(loaded.reply, requests)


def load_local(source: str, max_tokens: int) -> Local:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            f"hf/{source}: needs torch and transformers. In a clone, run: pip install '.[local]'"
        )
    return Local(source, _looks_like_entailment(source), max_tokens)


def _looks_like_entailment(source: str) -> bool:
    """By a folder's configuration, or else by name, since reading a spec must not touch the network."""
    if (config := Path(source) / "config.json").is_file():
        return b"ForSequenceClassification" in config.read_bytes()
    return bool(re.search(r"(?<![a-z])([amsx]?nli|entailment|zeroshot)(?![a-z])", source.lower()))


class _Loaded:
    def __init__(self, local: Local) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._local = local
        self._config = transformers.AutoConfig.from_pretrained(local.source)
        self._causal = not (local.entailment or self._config.is_encoder_decoder)
        loader = getattr(transformers, self._loader_name())
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(
            local.source, padding_side="left" if self._causal else "right"
        )
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token
        device, dtype = ("cuda", "auto") if torch.cuda.is_available() else ("cpu", torch.float32)
        self._model = loader.from_pretrained(local.source, dtype=dtype).to(device).eval()
        if not local.entailment:
            # A checkpoint's own settings can bring beams, penalties and banned words. Only its tokens stay.
            own = self._model.generation_config
            self._model.generation_config = transformers.GenerationConfig(
                **{name: getattr(own, name, None) for name in _SPECIAL_TOKENS}
            )

    def _loader_name(self) -> str:
        labels = {label.lower(): index for index, label in self._config.id2label.items()}
        self._entails = next((index for label, index in labels.items() if label.startswith("entail")), None)
        classifies = any("Classification" in name for name in self._config.architectures or ())
        if self._local.entailment and self._entails is None:
            raise ValueError("it has no `entailment` label")
        if classifies and not self._local.entailment:
            raise ValueError("it takes no prompt; for an entailment model give --prompt entailment")
        if self._local.entailment:
            return "AutoModelForSequenceClassification"
        return "AutoModelForCausalLM" if self._causal else "AutoModelForSeq2SeqLM"

    @property
    def _limit(self) -> int:
        """The longest input, in tokens."""
        text_config = getattr(self._config, "text_config", None) or self._config  # multimodal models have one
        positions = getattr(text_config, "max_position_embeddings", None)
        if positions is None:
            return _NO_STATED_LIMIT
        room = self._local.max_tokens if self._causal else 0
        return int(min(positions, self._tokenizer.model_max_length) - room)

    def reply(self, requests: Sequence[Request]) -> list[Reply]:
        """An input that does not fit is refused whole: cutting it short would judge another answer."""
        import torch

        encoded = [self._encode(request) for request in requests]
        sizes = [len(one["input_ids"]) for one in encoded]
        replies = [
            Reply("too long", error=f"{size} tokens, and the model takes {self._limit}") for size in sizes
        ]
        fitting = [index for index, size in enumerate(sizes) if size <= self._limit]
        step = max(1, _TOKENS_A_BATCH // max(sizes))
        for start in range(0, len(fitting), step):
            chosen = fitting[start : start + step]
            batch = self._tokenizer.pad([encoded[index] for index in chosen], return_tensors="pt")
            with torch.inference_mode():
                run = self._classify if self._local.entailment else self._generate
                for index, reply in zip(chosen, run(batch.to(self._model.device)), strict=True):
                    replies[index] = reply
        return replies

    def _encode(self, request: Request) -> Any:
        if self._local.entailment:
            return self._tokenizer(request["premise"], request["hypothesis"])
        if self._tokenizer.chat_template:
            return self._tokenizer.apply_chat_template(request["messages"], add_generation_prompt=True)
        return self._tokenizer("\n\n".join(map(text_of, request["messages"])))

    def _classify(self, batch: Any) -> list[Reply]:
        chances = self._model(**batch).logits.softmax(-1)[:, self._entails].tolist()
        return [Reply("ok", json.dumps({"score": round(chance, 4)})) for chance in chances]

    def _generate(self, batch: Any) -> list[Reply]:
        rows = self._model.generate(
            input_ids=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            max_new_tokens=self._local.max_tokens,
            do_sample=False,
            pad_token_id=self._tokenizer.pad_token_id,
        )
        ends = self._model.generation_config.eos_token_id
        endings = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        replies = []
        for tokens in rows[:, batch["input_ids"].shape[1] if self._causal else 1 :].tolist():
            text = self._tokenizer.decode(tokens, skip_special_tokens=True).strip()
            ended = not endings.isdisjoint(tokens)
            replies.append(Reply("ok", text) if ended else cut_off(text, self._local.request([])))
        return replies
