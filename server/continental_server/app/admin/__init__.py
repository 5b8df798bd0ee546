"""What `continental admin` does. It works on the storage itself, so it needs no server and opens no port."""
