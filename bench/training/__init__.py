"""From a corpus to the weights of the learned selection."""
