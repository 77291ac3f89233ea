"""What writes the generated pages and pictures. Run each with `python -m scripts.NAME`."""
