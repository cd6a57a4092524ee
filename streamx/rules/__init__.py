"""What is known about particular sites: rule files, selectors and site extractors."""
