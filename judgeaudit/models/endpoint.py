"""The backend for OpenAI-compatible endpoints."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from judgeaudit.models.address import Address, locate, service_at
from judgeaudit.models.calls import Messages, Request, Send, Settings
from judgeaudit.options import Calling


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model: str
    settings: Settings

    remote = True
    batch_size = 1

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.model}"

    @property
    def custom(self) -> bool:
        """Whether the name promises a paid service's model, and something else answers."""
        if self.provider not in ("openai", "openrouter"):
            return False
        return service_at(self.address(Calling()).host) != self.provider

    def address(self, calling: Calling) -> Address:
        settings = replace(self.settings, base_url=self.settings.base_url or calling.base_url)
        return locate(self.provider, self.model, settings)

    def identity(self, calling: Calling) -> str:
        return self.address(calling).base

    def request(self, messages: Messages) -> Request:
        field = "messages" if self.settings.api == "chat" else "input"
        return {"model": self.model, field: messages, **self.settings.parameters}

    @asynccontextmanager
    async def connect(self, calling: Calling) -> AsyncIterator[Send]:
        from judgeaudit.models.client import Connection, headers_for, open_client  # openai is slow to import

        address = self.address(calling)
        headers = headers_for(self.provider, address, self.settings.headers)
        async with open_client(address, calling.concurrency) as client:
            yield Connection(client, address, headers, self.settings.timeout or calling.timeout).send
