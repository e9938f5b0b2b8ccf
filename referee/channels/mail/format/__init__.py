"""From the bytes of a mail to a post, and from a reply to bytes."""
