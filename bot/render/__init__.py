"""Text and charts."""
