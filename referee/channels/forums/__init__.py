"""Reading and posting in a forum thread. Each software is one subclass of `forum.Forum`."""
