"""The Smart Game Format (SGF)."""
