"""Letter tiles: finding them, reading their faces, and the rows that they make."""
