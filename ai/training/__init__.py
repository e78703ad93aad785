"""Training the networks by self-play. Only this folder needs PyTorch."""
