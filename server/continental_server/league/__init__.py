"""The league: ladders and their ratings, tournaments, and challenges to bots. It knows no sockets."""
