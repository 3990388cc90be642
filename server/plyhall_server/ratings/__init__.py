"""The rating system."""
