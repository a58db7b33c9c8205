"""Charts as PNG with alt text, sized for a phone."""
