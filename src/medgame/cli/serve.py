"""`medgame serve`"""

from typing import Annotated

import typer

from medgame.cli.sharing_options import RequestsPerMinute

Url = Annotated[
    str | None,
    typer.Option(
        envvar="MEDGAME_URL", help="The address that people type, such as https://medgame.example.edu."
    ),
]


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to listen on. 0 takes a free one.")
    ] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Url = None,
    requests_per_minute: RequestsPerMinute = None,
) -> None:
    """Run the studio and the classroom."""
    from medgame.web.server.serving import serve

    serve(host, port, url, requests_per_minute, typer.echo)
