"""A failure to send of which only another recipient can tell whose it is."""

from referee.channels.base import ChannelError, DeferredError, RejectedError


class UnclearError(DeferredError):
    """It may concern this reply alone, or every reply of the account."""

    def __init__(
        self, if_alone: DeferredError | RejectedError, if_all: ChannelError | None
    ) -> None:
        super().__init__(str(if_alone))
        self.if_alone = if_alone
        self.if_all = if_all
        """None if a stranger's choice of addresses could bring it about for several replies."""
