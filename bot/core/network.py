"""What Wordpar's own HTTP requests share: its name, and why a certificate was not accepted."""

from importlib.metadata import version

import aiohttp

HEADERS = {"User-Agent": f"Wordpar/{version('wordpar')} (a Discord bot for Wordle groups)"}

_WRONG_DATE = (9, 10)  # OpenSSL's codes for a certificate that is not yet, or no longer, valid
_WRONG_HOST = (62, 64)


def certificate_trouble(error: BaseException) -> str | None:
    """The cause and the fix, if the other side answered and its certificate was not accepted."""
    if not isinstance(error, aiohttp.ClientConnectorCertificateError):
        return None
    code = getattr(error.certificate_error, "verify_code", None)
    if code in _WRONG_DATE:
        return "its certificate is out of date by this machine's clock, so check the date here"
    if code in _WRONG_HOST:
        return "its certificate is for another address, so check the URL and any proxy"
    return (
        "this Python lacks the root certificate that vouches for it. On macOS, run Install "
        "Certificates.command in Python's folder under Applications. Elsewhere, install "
        "ca-certificates, or set SSL_CERT_FILE to your proxy's certificate"
    )
