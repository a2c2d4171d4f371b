from companion.table.appearance import *  # noqa: F403
from companion.table.appearance import Appearance

Kept = Appearance
