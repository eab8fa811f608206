"""A release's test is never edited. Where one reaches a private module that has moved, say so."""

import sys

from hourglass.site import static_site

sys.modules["hourglass.classroom.site.static_site"] = static_site
