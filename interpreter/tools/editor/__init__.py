"""Support for editors: the language server, and the grammars that colour a variant file."""
