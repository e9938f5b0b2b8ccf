"""Reading and posting in a forum thread. Each way to do that is a `forum.ForumClient`."""
