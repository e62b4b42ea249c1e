"""The home screen, which leads to everything else."""
