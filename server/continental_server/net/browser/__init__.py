"""What a page gets over HTTP because a websocket cannot give it: a lasting cookie, and QR codes."""
