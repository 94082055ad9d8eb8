"""The jobs that execute notebooks and set them as a site or a PDF."""
