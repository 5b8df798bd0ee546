"""A club: a closed server, its members and admins, and its standings."""
