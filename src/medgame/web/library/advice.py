"""An error's advice, for someone who has a form in front of them and no command line."""

_INSTEAD = {
    'Name it with --diagnosis "NAME".': "Type it under Diagnosis.",
    "give --diagnosis": "type its diagnosis under Diagnosis",
    "Name a model with --model.": "Choose a model as the designer.",
    "name a model with --model": "choose a model as the designer",
    "or --model offline": "or the built-in designer",
    "The offline designer": "The built-in designer",
    " With a chat assistant but no key, use --model exchange:FOLDER.": " Tell whoever runs this server.",
    "Leave speech out of --media, or use --speech-tool openai:NAME.": "Choose no speech, or another voice.",
    "Remove these from the case, or confirm with --allow-identifiers.": "Edit these out, or confirm.",
    "Run the same command again": "Try again",
    "run the same command again": "try again",
    "Run the same command": "Try again",
    "Raise --timeout.": "Try again, or choose another designer.",
    "--base-url or ": "",
    "--base-url": "the server's environment",
}


def for_a_teacher(message: str) -> str:
    for advice, instead in _INSTEAD.items():
        message = message.replace(advice, instead)
    return message
