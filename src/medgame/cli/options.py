"""The options that `make` and `batch` share. Each parameter has the name of its field in `Settings`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from medgame.pipeline import Settings

_MODEL, _STORY = "Model", "Story"

Model = Annotated[
    str,
    typer.Option(
        "--model",
        envvar="MEDGAME_MODEL",
        help="offline, openai:NAME, anthropic:NAME, google:NAME, ollama:NAME, local:PATH or exchange:DIR.",
        rich_help_panel=_MODEL,
    ),
]
DirectorModel = Annotated[
    str | None,
    typer.Option("--director-model", help="The Director's model, if not the same.", rich_help_panel=_MODEL),
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", help="Points openai: at any compatible server.", rich_help_panel=_MODEL),
]
Method = Annotated[
    Literal["staged", "one-shot"],
    typer.Option("--method", help="one-shot is the paper's single request.", rich_help_panel=_MODEL),
]
Repairs = Annotated[
    int,
    typer.Option(
        "--repairs",
        min=0,
        max=5,
        help="How often a faulty scene may be rewritten. 0 also skips the critic.",
        rich_help_panel=_MODEL,
    ),
]
Concurrency = Annotated[
    int, typer.Option("--concurrency", min=1, help="The most requests at once.", rich_help_panel=_MODEL)
]
Timeout = Annotated[
    float | None,
    typer.Option("--timeout", min=1, help="Seconds to wait for one reply.", rich_help_panel=_MODEL),
]
AllowIdentifiers = Annotated[
    bool,
    typer.Option(
        "--allow-identifiers",
        help="Send the text although screening found possible identifiers.",
        rich_help_panel=_MODEL,
    ),
]
Level = Annotated[
    Literal["preclinical", "clinical", "resident"],
    typer.Option("--level", help="Who will play.", case_sensitive=False, rich_help_panel=_STORY),
]
Language = Annotated[
    str, typer.Option("--language", help="The story's language, such as es or pt-BR.", rich_help_panel=_STORY)
]
Objectives = Annotated[
    list[str] | None,
    typer.Option(
        "--objective", help="A learning objective of yours. Can be repeated.", rich_help_panel=_STORY
    ),
]
Media = Annotated[
    str, typer.Option("--media", help="Any of images,speech,video; or none.", rich_help_panel="Media tools")
]


def settings_from(context: typer.Context) -> "Settings":
    from medgame.pipeline import Settings

    given = context.params.items()
    return Settings(
        **{name: value for name, value in given if name in Settings.model_fields and value is not None}
    )
