"""What clients meet: sockets, flow control, sessions, HTTP and limits."""
