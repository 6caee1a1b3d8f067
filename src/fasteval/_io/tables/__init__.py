"""Files of rows: a reader and a writer for each format, which `files` chooses among."""
