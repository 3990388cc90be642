"""The full-screen client. It holds no rules, and draws any game from the server's view."""
