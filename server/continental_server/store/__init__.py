"""What is stored, in Redis and in the archive."""
