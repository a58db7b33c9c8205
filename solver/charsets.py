"""Which encoding a person's text file is in."""

import chardet

ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)


def detect_charset(data: bytes) -> chardet.DetectionDict:
    """The "encoding" is None for a file that is not text, whose "mime_type" may then be known."""
    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
