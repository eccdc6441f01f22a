"""Tiny models with random weights, made here."""

import pytest

from judgeaudit.models import Call, Runner, load_model
from judgeaudit.models.calls import Settings
from judgeaudit.options import Calling
from judgeaudit.store import Store

pytestmark = pytest.mark.local_model

WORDS = ["end", *(f"w{number}" for number in range(31))]


@pytest.fixture(scope="module")
def checkpoint():
    """A model that reads images too, and so keeps its limits under `text_config`."""
    transformers, torch = pytest.importorskip("transformers"), pytest.importorskip("torch")
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, "end"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    small = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    text = {**small, "vocab_size": len(WORDS), "num_key_value_heads": 1, "max_position_embeddings": 40}
    torch.manual_seed(0)
    model = transformers.Gemma3ForConditionalGeneration(
        transformers.Gemma3Config(text_config=text, vision_config={**small, "image_size": 16})
    )
    return model, transformers.PreTrainedTokenizerFast(tokenizer_object=words, eos_token="end")


def replies(checkpoint, folder, *prompts):
    for part in checkpoint:
        part.save_pretrained(folder)
    model = load_model(f"hf/{folder}", Settings({"max_tokens": 8}))
    with Store.memory() as store, Runner(store, Calling()) as runner:
        ended = runner.run(model, [Call(model.request([{"role": "user", "content": it}])) for it in prompts])
    assert runner.stopped is None
    return [reply for _, reply in ended]


def test_the_limit_under_text_config_is_kept(checkpoint, tmp_path):
    fits, too_long = replies(checkpoint, tmp_path, "w5 " * 32, "w5 " * 33)
    assert (bool(fits.text), too_long.status, too_long.error) == (
        True,
        "too long",
        "33 tokens, and the model takes 32",
    )


def test_decoding_is_greedy_whatever_the_checkpoint_says(checkpoint, tmp_path):
    (greedy,) = replies(checkpoint, tmp_path / "plain", "w3 w7")
    first = WORDS.index(greedy.text.split()[0])
    checkpoint[0].generation_config.update(
        do_sample=True, temperature=2.0, num_beams=3, repetition_penalty=5.0, suppress_tokens=[first]
    )
    assert replies(checkpoint, tmp_path / "own", "w3 w7")[0].text == greedy.text
