"""What crosses the wire: frames, codecs, typed lines, view patches and the schema.

Internal: the frames are public, but not this code.
"""
