"""Working out which kind of thing a picture shows."""
