"""What the bot needs in a channel, and how a GM lets it into one."""

from collections.abc import Sequence

import discord

from cogs.cards.card import Card
from cogs.cards.text import plain

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)

SHUT_OUT = (50001, 50013)
"""Discord's codes for Missing Access and Missing Permissions."""


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def how_to_let_in(interaction: discord.Interaction, gms: Sequence[int]) -> Card:
    client, channel = interaction.client, interaction.channel
    bot = plain(client.user.name) if client.user else "the bot"
    if client.get_guild(interaction.guild_id or 0) is None:
        remedy = f"This server has only my commands. To let me in, [add the bot]({invite_link(client)})."
    elif isinstance(channel, discord.Thread) and channel.is_private() and interaction.app_permissions.view_channel:
        remedy = f"To let me in, mention **@{bot}** in this private thread."
    else:
        remedy = f"To let me in, give **{bot}** View Channel, under Edit Channel, Permissions."
    effect = "Commands and buttons work, but a card left alone for 15 minutes falls behind until someone acts on it."
    return Card("I cannot see this channel", [effect, remedy], "waiting", pings=gms)
