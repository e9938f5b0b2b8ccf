from tests.support.mail_world import dovecot, world

__all__ = ["dovecot", "world"]
