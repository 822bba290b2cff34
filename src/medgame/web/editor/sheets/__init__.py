"""One module for each page's form."""
