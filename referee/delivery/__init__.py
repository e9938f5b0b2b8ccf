"""Which thread a post belongs to; who hears what, and when. Start at `placing`, then `by_mail`."""
