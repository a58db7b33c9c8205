"""The parts of a message that repeat someone else's: quoted lines, and reactions sent as text."""

import re

from bot.reading.shares.grids import SQUARES

_QUOTED_LINE = re.compile(rf">+(?:\s|$|[*{SQUARES}]|wordle)", re.IGNORECASE)
_CLOSING = {"“": "”", "„": "“”", "«": "»", "「": "」", "”": "”", '"': '"', "‘": "’", "'": "'"}
# How an iPhone's tapbacks and Google Messages' reactions arrive by SMS. The second are an emoji
# and one short word, in any language. An export may spell the emoji :clap:, or lose it to a "?".
_REACTED = re.compile(
    r"(?:[^\n]{1,40} )??(?:loved|liked|disliked|laughed at|emphasi[sz]ed|questioned"
    r"|removed [^\n]{1,24} from|reacted [^\n]{0,24}(?:with|to|to your message)):?"
    r"|(?:removed )?(?:\d?[^\w\s]{1,15}|:\w{1,32}:) ?[^\W\d]{1,4}",
    re.IGNORECASE,
)
_APOSTROPHE = r"(?<=\w)['’](?=\w)"
_OPENING = re.compile(rf"""^((?:[^\n“„«「”"‘']|{_APOSTROPHE}){{0,60}}+\n?)([“„«「”"‘'])""", re.M)
_SECOND_OPENING = re.compile(r'(\s\w{1,4}\s)([“„«"])')
_QUOTE_MARK = re.compile(rf"""(?!{_APOSTROPHE})[“”„«»「」"‘’']""")
_FEW_WORDS = re.compile(r"[^\n\d]{0,24}$", re.MULTILINE)
_OWN = re.compile(r"\b(?:my|mine)\b|/6|:$", re.IGNORECASE)


def without_quotes(text: str) -> str:
    """What the sender of some tidied text says in their own right."""
    kept = []
    for line in text.splitlines():
        start = line.lstrip()
        if start.split(" ", 1)[0] == ">>>":  # Discord quotes all the rest
            break
        kept.append("" if _QUOTED_LINE.match(start) else line)
    return _without_reactions("\n".join(kept))


def _without_reactions(text: str) -> str:
    kept, kept_until, read_until = [], 0, 0
    for opening in _OPENING.finditer(text) if _QUOTE_MARK.search(text) else ():
        start, lead = opening.start(), " ".join(opening[1].split())
        if start < read_until or (start and not _REACTED.fullmatch(lead)):
            continue
        end = _end_of_quotation(opening)
        # French, among others, quotes the reaction itself first.
        if end and (second := _SECOND_OPENING.match(text, end)):
            end = _end_of_quotation(second)
        if is_reaction := _is_reaction(opening, lead, end):
            kept.append(text[kept_until:start])
            kept_until = end or len(text)
        if start or is_reaction:
            read_until = end or len(text)
    return "".join([*kept, text[kept_until:]])


def _is_reaction(opening: re.Match[str], lead: str, end: int | None) -> bool:
    """`lead` stands before the quotation, which has no `end` if it was cut short."""
    text = opening.string
    if "wordle" not in text[opening.end() : end].lower():
        return False
    if _REACTED.fullmatch(lead):
        return bool(end) or opening[2] not in "‘'"  # I loved 'em
    # In other languages it is known by its shape: the message is a few words and one quotation.
    if _OWN.search(lead):
        return False
    if end is None:
        return bool(lead) and text.rstrip().endswith(("…", "..."))
    rest = _FEW_WORDS.match(text, end)
    return bool(rest and (lead or rest[0].strip()))


def _end_of_quotation(opening: re.Match[str]) -> int | None:
    text, depth = opening.string, 1
    for mark in _QUOTE_MARK.finditer(text, opening.end()):
        # Where one mark both opens and closes, it opens at the start of a word.
        starts_a_word = (
            text[mark.start() - 1].isspace() and text[mark.end() : mark.end() + 1].isalpha()
        )
        if mark[0] == opening[2] and (starts_a_word or mark[0] not in _CLOSING[mark[0]]):
            depth += 1
        elif mark[0] in _CLOSING[opening[2]]:
            depth -= 1
        if not depth:
            return mark.end()
    return None
