"""A real Dovecot on loopback, run from a temporary folder, as root or as anybody."""

import grp
import itertools
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import trustme
from imapclient import IMAPClient

from tests.support.programs import free_port, listening, require, wait_until

PASSWORD = "Käse-und-Speck"

_CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
first_valid_gid = 0
mail_location = maildir:~
mail_fsync = never
mail_max_userip_connections = 1000
default_process_limit = 500
default_client_limit = 1600
auth_failure_delay = 0
auth_mechanisms = {mechanisms}
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
passdb {{
  driver = static
  mechanisms = plain login
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%u
}}
"""
_OAUTH = """
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth2.conf
  default_fields = nodelay=y
}}
"""


@cache
def authority():
    return trustme.CA()


@cache
def certificate():
    return authority().issue_cert("127.0.0.1")


class Dovecot:
    """Any user name has a mailbox, and `PASSWORD` opens it. `stop` and `start` keep the mail."""

    def __init__(self, *, introspection_url=None, extra=""):
        self._program = require("dovecot")
        # Dovecot keeps no mail as root, and its sockets need a short path.
        self.owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        self.folder = Path(tempfile.mkdtemp(prefix="dovecot-", dir="/tmp"))
        self.folder.chmod(0o755)
        self.make_folder(self.folder / "mail")
        self.ca_file = self.folder / "ca.pem"
        authority().cert_pem.write_to_path(self.ca_file)
        certificate().private_key_and_cert_chain_pem.write_to_path(self.folder / "server.pem")
        self._introspection_url, self._extra = introspection_url, extra
        self._numbers = itertools.count(1)
        self._process = None
        self.ports = {}

    def __enter__(self):
        for _ in range(3):  # Somebody else may take a free port first.
            plain_port = free_port()
            self.ports = {"tls": free_port(), "starttls": plain_port, "none": plain_port}
            self._configure()
            if self.start():
                return self
        raise AssertionError(f"Dovecot did not start: see {self.folder}")

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        self._process = subprocess.Popen([self._program, "-F", "-c", self.folder / "dovecot.conf"])
        wait_until(lambda: self._process.poll() is not None or self._greets())
        return self._process.poll() is None

    def stop(self):
        self._process.terminate()
        self._process.wait()
        wait_until(lambda: not listening(self.ports["tls"]))

    def mailbox(self):
        """A new, empty one."""
        mailbox = Mailbox(self, f"referee{next(self._numbers)}")
        for part in ("", "cur", "new", "tmp"):
            self.make_folder(mailbox.folder / part)
        return mailbox

    def make_folder(self, path):
        path.mkdir()
        os.chown(path, self.owner.pw_uid, self.owner.pw_gid)

    def _greets(self):
        try:
            with socket.create_connection(("127.0.0.1", self.ports["none"]), timeout=5) as line:
                return line.recv(100).startswith(b"* OK")
        except OSError:
            return False

    def _configure(self):
        oauth = _OAUTH if self._introspection_url else ""
        text = (_CONFIGURATION + oauth).format(
            folder=self.folder,
            user=self.owner.pw_name,
            group=grp.getgrgid(self.owner.pw_gid).gr_name,
            uid=self.owner.pw_uid,
            gid=self.owner.pw_gid,
            plain_port=self.ports["none"],
            tls_port=self.ports["tls"],
            password=PASSWORD,
            mechanisms="plain login xoauth2" if oauth else "plain login",
        )
        (self.folder / "dovecot.conf").write_text(text + self._extra, encoding="utf-8")
        (self.folder / "oauth2.conf").write_text(
            f"introspection_mode = post\nintrospection_url = {self._introspection_url}\n"
            "username_attribute = username\nactive_attribute = active\nactive_value = true\n"
        )


@dataclass(frozen=True)
class Mailbox:
    dovecot: Dovecot
    user: str

    @property
    def folder(self):
        return self.dovecot.folder / "mail" / self.user

    def create(self, name):
        """Creates a folder, and returns its Maildir."""
        with self.client() as client:
            client.create_folder(name)
        return self.folder / f".{name}"

    def deliver(self, raw, arrived=None, folder=None):
        """Into the Maildir, as a mail server does, and returns the file. Dovecot may be stopped."""
        maildir = self.folder / f".{folder}" if folder else self.folder
        seconds, nanoseconds = divmod(time.time_ns(), 10**9)
        draft = self.folder / "tmp" / f"{seconds}.M{nanoseconds // 1000:06}P{os.getpid()}.test"
        draft.write_bytes(raw)
        draft.chmod(0o644)
        if arrived:
            os.utime(draft, (arrived.timestamp(), arrived.timestamp()))
        return draft.rename(maildir / "new" / draft.name)

    @contextmanager
    def client(self, readonly=False):
        """A second mail program on the same inbox."""
        with IMAPClient("127.0.0.1", self.dovecot.ports["none"], ssl=False, timeout=60) as client:
            client.plain_login(self.user, PASSWORD)
            client.select_folder("INBOX", readonly=readonly)
            yield client

    def flags(self):
        """For each mail its flags, apart from \\Recent."""
        with self.client(readonly=True) as client:
            found = client.get_flags(client.search())
        return [set(flags) - {b"\\Recent"} for flags in found.values()]

    def renumber(self):
        """Give the inbox a new UIDVALIDITY, as restoring a backup does."""
        with self.client(readonly=True) as client:
            validity = client.folder_status("INBOX")[b"UIDVALIDITY"]
        for index in self.folder.glob("dovecot*.index*"):
            index.unlink()
        (self.folder / "dovecot-uidlist").write_text(f"3 V{validity + 1} N1\n")


def server_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate().configure_cert(context)
    return context
