"""Cuts a program down while something stays true of it."""

import re

CLOSERS = {"{": "}", "(": ")"}


def brackets(text, opener):
    """The spans from each opener to its closer, the longest first."""
    spans, open_at = [], []
    for match in re.finditer(rf"[{opener}{CLOSERS[opener]}]", text):
        if match[0] == opener:
            open_at.append(match.start())
        elif open_at:
            spans.append((open_at.pop(), match.end()))
    return sorted(spans, key=lambda span: span[0] - span[1])


def statements(text):
    """The spans of declarations and statements at every depth, the longest first."""
    spans, starts, depth = [], [0], 0
    for match in re.finditer(r"[;{}()]", text):
        mark = match[0]
        depth += (mark == "(") - (mark == ")")
        if depth > 0 or mark == ")":
            continue
        if mark == "{":
            starts.append(match.end())
            continue
        if mark == "}" and len(starts) > 1:
            starts.pop()
        spans.append((starts[-1], match.end()))
        starts[-1] = match.end()
    return sorted(spans, key=lambda span: span[0] - span[1])


def edits(text):
    """Triples of a span and what might stand in its place."""
    for begin, end in statements(text):
        yield begin, end, ""
        opening = text.find("{", begin, end)
        if opening >= 0 and text[end - 1] == "}":
            yield begin, end, text[opening + 1 : end - 1]
    for begin, end in brackets(text, "("):
        if end - begin <= len("(uchar4)"):
            continue
        yield begin, end, "(1)"
        inner = text[begin + 1 : end - 1]
        for first, last in brackets(inner, "(")[:3]:
            yield begin, end, inner[first:last]


def shrink(text, holds):
    """`holds` is true of `text`, and of what this returns. No one edit of that keeps it true."""
    while True:
        before, refused = text, set()
        pending = list(edits(text))
        while pending:
            begin, end, new = pending.pop(0)
            # Text that had to stay is not tried again until the next round.
            key = (text[max(begin - 20, 0) : end], new)
            if key in refused:
                continue
            if holds(shorter := text[:begin] + new + text[end:]):
                text, pending = shorter, list(edits(shorter))
            else:
                refused.add(key)
        if text == before:
            return re.sub(r"\n\s*\n", "\n", text).strip() + "\n"
