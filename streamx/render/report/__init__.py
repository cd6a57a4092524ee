"""The page that `streamx inspect` writes."""
