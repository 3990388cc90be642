"""What each request does, by subject. A handler returns the answer or raises `Refusal`."""
