"""streamx as a step in other pipelines."""
