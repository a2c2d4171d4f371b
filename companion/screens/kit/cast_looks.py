from companion.screens.kit.appearance import *  # noqa: F403
