"""What crosses the wire: frames, codecs, typed lines, view patches and the schema."""
