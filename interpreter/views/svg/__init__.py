"""What SVG pictures are made of. They need no script, style sheet or font file."""
