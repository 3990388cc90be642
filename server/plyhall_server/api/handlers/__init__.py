"""One function for each kind of request. `routes.py` lists them."""
