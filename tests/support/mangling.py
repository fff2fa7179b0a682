"""Spoils good text in the ways that slips, pastes and mischief do."""

import re

MARKUP = (
    "@everyone",
    "<@123456789012345678>",
    "<t:1:R>",
    "||zq||",
    "~~zq~~",
    "[zq](https://zq.example)",
    "https://zq.example",
    "\u202ezq",
    "``` ~~zq~~",
)
NUMBERS = (0, 1, -1, 2, 7, 99, 100, 101, 9_999, 20_001, 100_000, 10**6, 10**12, 2**53 - 1, 2**63, 10**30, 10**400)
_ODD = (
    *MARKUP,
    *"()[]{}+-*/×x;:,.!?#%=<>'\"\\|_`\n\t\0 ",
    *("²", "٣", "½", "１２", "İ", "ß", "ſ", "K", "e\u0301", "\u200b", "🎲", "1e9", "1,000", "0.5", "1/0", "0/0", "nan"),
    *("d", "d0", "0d6", "d6", "1d1000000", "daro", "and", "or", "then", "at", "with", "for", "of", "level", "mr", "vs"),
)


def mangled(chance, text, others=()):
    """The text with a few faults, some of them words borrowed from `others`."""
    for _ in range(chance.choice((1, 1, 1, 2, 3, 6))):
        words = re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]
        at = chance.randrange(len(words))
        numbers = [place for place, word in enumerate(words) if word.isdecimal()]
        match chance.randrange(10):
            case 0 | 1 | 2 if numbers:
                words[chance.choice(numbers)] = str(chance.choice(NUMBERS))
            case 3:
                del words[at : at + chance.randint(1, 4)]
            case 4:
                del words[at:]
            case 5:
                words[at:at] = words[at : at + chance.randint(1, 6)] * chance.choice((1, 2, 30))
            case 6 | 7 if others:
                borrowed = chance.choice(others).split(" ")
                start = chance.randrange(len(borrowed))
                words.insert(at, f" {' '.join(borrowed[start : start + chance.randint(1, 3)])} ")
            case 8:
                words[at] = chance.choice(_ODD)
            case _:
                words.insert(at, chance.choice(_ODD))
        text = "".join(words)[:6000]
    return text


def allowed(number, option):
    """The nearest number that Discord lets a user put in a command's option."""
    least = 1 - 2**53 if option.min_value is None else option.min_value
    return max(least, min(number, option.max_value or 2**53 - 1))
