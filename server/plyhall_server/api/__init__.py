"""The network interface: websocket sessions, request handlers and HTTP routes."""
