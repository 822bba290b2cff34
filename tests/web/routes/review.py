_NAMES = ("page", "dismiss", "reopen", "sign-off", "beat", "preview", "session")
OPEN_TO = {f"review:{name}": "owner colleague" for name in _NAMES}


def furnish(world):
    return {}
