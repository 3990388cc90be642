"""The gateway's state: a server connection for each token, with its games and invitations."""
