"""What calls will cost, and what they did."""

from collections.abc import Collection
from dataclasses import dataclass

from judgeaudit.models.calls import Model, Reply, Request, messages_of, text_of, token_limit

Price = tuple[float, float] | None

_CHARACTERS_A_TOKEN = 4
_TOKENS_A_MESSAGE = 4
_TOKENS_A_REPLY = 60  # a sentence and a label


@dataclass(frozen=True, slots=True)
class Pending:
    """A call that a plan would make."""

    key: str
    model: Model
    request: Request


@dataclass(frozen=True)
class Estimate:
    """Tokens and money are counted for endpoints only."""

    calls: int
    cached: int
    input_tokens: int
    output_tokens: int
    money: float | None
    example: str  # one request, as its model would see it

    def __str__(self) -> str:
        sentence = f"{_calls(self.calls)} to make, {self.cached:,} already stored"
        if self.input_tokens:
            sentence += f": about {_spent(self.input_tokens, self.output_tokens, self.money)}"
        return sentence + "."


@dataclass
class Usage:
    """`calls` counts retries too. Tokens are as the endpoints reported them."""

    price: Price
    calls: int = 0
    cached: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    unmetered: int = 0  # replies from an endpoint that came without a token count

    def add(self, model: Model, reply: Reply) -> None:
        if reply.input_tokens is not None:
            self.input_tokens += reply.input_tokens
            self.output_tokens += reply.output_tokens or 0
        elif model.remote and reply.status == "ok":
            self.unmetered += 1

    def __str__(self) -> str:
        sentence = f"{_calls(self.calls)} made, {self.cached:,} read from the store"
        if self.input_tokens:
            spent = money(self.input_tokens, self.output_tokens, self.price)
            sentence += f": {_spent(self.input_tokens, self.output_tokens, spent)}"
        return sentence + (f"; {self.unmetered:,} came with no token count." if self.unmetered else ".")


def estimate(pending: Collection[Pending], cached: int, price: Price) -> Estimate:
    paid = [call.request for call in pending if call.model.remote]
    tokens_in = sum(map(_input_tokens, paid))
    tokens_out = sum(min(_TOKENS_A_REPLY, token_limit(request) or _TOKENS_A_REPLY) for request in paid)
    first = min(pending, key=lambda call: not messages_of(call.request), default=None)
    example = _shown(first.request) if first else ""
    return Estimate(len(pending), cached, tokens_in, tokens_out, money(tokens_in, tokens_out, price), example)


def _input_tokens(request: Request) -> int:
    """Tools and reply formats are billed as input too."""
    texts = [text_of(message) for message in messages_of(request)]
    texts += [str(request[name]) for name in ("tools", "response_format", "text") if name in request]
    return sum(len(text) // _CHARACTERS_A_TOKEN + _TOKENS_A_MESSAGE for text in texts)


def money(input_tokens: int, output_tokens: int, price: Price) -> float | None:
    return None if price is None else (input_tokens * price[0] + output_tokens * price[1]) / 1e6


def _shown(request: Request) -> str:
    if messages := messages_of(request):
        return "\n\n".join(f"[{message.get('role')}]\n{text_of(message)}" for message in messages)
    return "\n".join(f"{name}: {value}" for name, value in request.items() if value)


def _calls(count: int) -> str:
    return "1 call" if count == 1 else f"{count:,} calls"


def _spent(input_tokens: int, output_tokens: int, money: float | None) -> str:
    tokens = f"{input_tokens:,} input and {output_tokens:,} output tokens"
    return tokens if money is None else f"{tokens}, costing {money:,.{2 if money >= 1 else 4}f} at your price"
