"""Domain names as servers need them."""

_MICROSOFT = (".office365.com", ".outlook.com")


def ascii_domain(domain: str) -> str:
    """Returns the name as the DNS spells it. Raises `UnicodeError` if it can be no domain.

    Python's own codec would turn `straße.example` into `strasse.example`, which is another's.
    """
    if domain.isascii():
        return domain.encode("idna").decode()  # Only checks the lengths of its labels.
    import idna  # Its tables are slow to load, and few addresses need them.

    return idna.encode(domain, uts46=True).decode()


def ascii_address(address: str) -> str:
    """Returns the address with its domain in ASCII, or unchanged if that can be no domain."""
    local_part, at, domain = address.rpartition("@")
    try:
        return local_part + at + ascii_domain(domain)
    except UnicodeError:
        return address


def is_at_microsoft(host: str) -> bool:
    """Returns whether the server is one of Outlook.com or Microsoft 365, which take OAuth2 only."""
    return host.lower().endswith(_MICROSOFT)
