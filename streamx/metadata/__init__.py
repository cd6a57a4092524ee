"""What a page says about itself, and which claim wins."""
