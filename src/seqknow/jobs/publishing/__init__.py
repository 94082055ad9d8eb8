"""The jobs that execute notebooks and set them as a site, a PDF or a Word file."""
