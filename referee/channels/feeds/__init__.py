"""Reading a forum thread from its RSS or Atom feed."""
