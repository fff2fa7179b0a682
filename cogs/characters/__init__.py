"""`/char`, `/gear` and the message menu."""
