"""Which step a post means, by comparing it with the record. Start reading at `find_step`."""
