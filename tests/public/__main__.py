"""`python -m tests.public` records additions to what is public. It records no break."""

import sys

from tests.public.surface import PARTS, breaks, current, store, stored

if broken := [each for part in PARTS for each in breaks(stored(part), current(part))]:
    sys.exit("\n".join(broken))
for part in PARTS:
    store(part, current(part))
