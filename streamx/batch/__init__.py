"""Many pages: the task body, worker processes, outputs and checkpoints."""
