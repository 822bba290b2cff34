"""`medgame account`"""

from typing import Annotated

import typer

from medgame.cli.serve import Url


def command(
    username: Annotated[str, typer.Argument(help="What they sign in with.")],
    close: Annotated[
        bool, typer.Option("--close", help="Instead, sign them out and keep them out. Their work stays.")
    ] = False,
    url: Url = None,
) -> None:
    """Print a one-time link that sets the password of an account on this server, and reopen it if closed."""
    from medgame.web.server.address import public_url
    from medgame.web.server.preparing import load_existing

    address = public_url(url) or "http://127.0.0.1:8000"
    load_existing()

    from medgame.web.accounts.keeping import close_account, reopen_account

    typer.echo(close_account(username) if close else f"{address}{reopen_account(username)}")
