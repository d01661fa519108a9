"""From the text of one file to its syntax tree, and back to the standard layout."""
