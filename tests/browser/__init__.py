"""A package, so that these tests can share one browser and one JupyterLab."""
