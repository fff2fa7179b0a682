"""`trollbones run`: the bot on the real Discord, with its logins, log, health and chores."""
