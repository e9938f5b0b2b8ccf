"""Which certificates are trusted."""

import ssl
from pathlib import Path


def trusting(ca_file: Path | None) -> ssl.SSLContext:
    """Returns a context that trusts the authorities in the file, or else the system's."""
    context = ssl.create_default_context(cafile=ca_file)
    if ca_file:
        # Python 3.13 would refuse an authority from a plain `openssl req -x509`, which names no
        # key usage. The signatures, the dates and the host's name are still checked.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
