"""Debian's Roundcube under PHP's own web server, and a player who uses it in a browser."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.dovecot import PASSWORD
from tests.support.programs import free_port, listening, require, wait_until

_ROOT = Path("/var/lib/roundcube/public_html")
_CONFIGURATION = """<?php
$config['db_dsnw'] = 'sqlite:///{folder}/roundcube.db?mode=0600';
$config['temp_dir'] = $config['log_dir'] = '{folder}';
$config['imap_host'] = '127.0.0.1:{imap_port}';
$config['smtp_host'] = '127.0.0.1:{smtp_port}';
$config['smtp_user'] = $config['smtp_pass'] = $config['sent_mbox'] = $config['drafts_mbox'] = '';
$config['mail_domain'] = 'players.example';
$config['des_key'] = 'twenty-four-characters!!';
$config['language'] = 'en_US';
$config['htmleditor'] = {html_editor};
"""


@contextmanager
def roundcube(world, *, html_editor=False):
    """Its address. It reads from the world's Dovecot and sends through its SMTP server."""
    php = require("php")
    require("gc.sh", "/usr/share/roundcube/bin")
    folder, port = world.folder / "roundcube", free_port()
    folder.mkdir()
    (folder / "defaults.inc.php").symlink_to("/etc/roundcube/defaults.inc.php")
    (folder / "config.inc.php").write_text(
        _CONFIGURATION.format(
            folder=folder,
            imap_port=world.mailbox.dovecot.ports["none"],
            smtp_port=world.smtp.port,
            html_editor=int(html_editor),
        )
    )
    with (folder / "server.log").open("wb") as log:
        server = subprocess.Popen(
            [php, "-S", f"127.0.0.1:{port}", "-t", _ROOT],
            env=os.environ | {"ROUNDCUBE_CONFIG_DIR": str(folder)},
            stderr=log,
        )
    try:
        wait_until(lambda: listening(port))
        yield f"http://127.0.0.1:{port}/"
    finally:
        server.terminate()
        server.wait()


class Webmail:
    """A new player, logged in."""

    def __init__(self, world, url, page):
        self.page, self._url, self._world = page, url, world
        mailbox = world.mailbox.dovecot.mailbox()
        self.player = world.player(mailbox.user)
        world.smtp.routes[self.player.address] = lambda mail: mailbox.deliver(mail.raw)
        page.set_default_timeout(60_000)
        page.goto(url)
        page.fill("#rcmloginuser", mailbox.user)
        page.fill("#rcmloginpwd", PASSWORD)
        page.click("#rcmloginsubmit")
        page.wait_for_selector("#messagelist", state="attached")

    def open_newest(self):
        uid = len(self._world.smtp.to(self.player.address))
        self.page.goto(f"{self._url}?_task=mail&_action=show&_mbox=INBOX&_uid={uid}")
        return self.page.locator("#messagebody")

    def tap(self, label):
        """Follows a `mailto:` link of the newest mail, by way of Roundcube's menu."""
        self.open_newest().get_by_text(label).click()
        # Roundcube leaves aria-disabled on the entry although it works.
        self.page.locator(".popover .compose.active").click(force=True)
        self.page.wait_for_url("**_action=compose**")

    def reply(self):
        self.open_newest()
        self.page.evaluate("rcmail.command('reply')")
        self.page.wait_for_url("**_action=compose**")

    def send(self):
        self.page.wait_for_load_state()
        self.page.locator("button.send:visible, a.send:visible").first.click()
        self.page.wait_for_url(lambda url: "_action=compose" not in url)
