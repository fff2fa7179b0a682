"""Fetches what a user has attached, and reads it without holding up other tables."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord

from grammar.text.files import text_of
from rules.base import limits
from rules.base.errors import Refusal

T = TypeVar("T")


async def text_in(file: discord.Attachment, limit: limits.Limit) -> str:
    return await read_upload(file, limit, lambda content: text_of(content, limit))


async def read_upload(file: discord.Attachment, limit: limits.Limit, reader: Callable[[bytes], T]) -> T:
    limit.check(file.size)
    try:
        return await asyncio.to_thread(reader, await file.read())
    except discord.HTTPException:
        raise Refusal("Discord would not hand over that file. Attach it again.") from None
