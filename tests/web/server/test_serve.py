import re
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import PHONE, violations
from support.site import PASSWORD, Visitor


@pytest.mark.one_database
def test_a_new_server_from_its_first_link_to_a_closed_account(new_site, open_page, medgame):
    with new_site() as site:
        page = open_page(site.first_link, viewport=PHONE).page
        assert violations(page) == []
        page.get_by_label("Full name").fill("Test Teacher")
        page.get_by_label("Username").fill("Teacher")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        page.get_by_role("link", name="Teachers").click()
        page.get_by_label("Who is it for?").fill("A colleague")
        page.get_by_role("button", name="Make an invitation link").click()
        invitation = page.get_by_label("Invitation link").input_value()
        assert violations(page) == []
        assert Visitor(site.url).get(site.first_link).status_code == 404

        site.kill()
        assert site.start().first_link is None
        page.get_by_role("link", name="Account: Test Teacher").click()
        expect(page.get_by_role("heading", name="Your account")).to_be_visible()
        assert violations(page) == []

        assert "is closed" in medgame("account", "teacher", "--close", env=site.env).stdout
        page.reload()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
        assert violations(page) == []
        assert Visitor(site.url).get(invitation).status_code == 404

        page.goto(medgame("account", "teacher", "--url", site.url, env=site.env).stdout.strip())
        assert violations(page) == []
        page.get_by_label("New password").fill("another long phrase")
        page.get_by_role("button", name="Save password").click()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


@pytest.mark.one_database
def test_behind_an_https_proxy(new_site):
    with new_site(arguments=["--url", "https://MedGame.example.edu:443/"]) as site:
        assert site.first_link.startswith("https://medgame.example.edu/link/")
        proxy = Visitor(site.url, headers={"Host": "medgame.example.edu", "X-Forwarded-For": "127.0.0.9"})
        form = proxy.get(path := urlsplit(site.first_link).path)
        assert "max-age=" in form.headers["Strict-Transport-Security"]
        assert "Secure" in form.headers["Set-Cookie"]

        def post(origin):
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
            data = {"csrfmiddlewaretoken": token, "name": "A", "username": "a", "password": PASSWORD}
            headers = {"Origin": origin, "Cookie": form.headers["Set-Cookie"].partition(";")[0]}
            return proxy.post(path, data=data, headers=headers, follow_redirects=False)

        assert post("https://elsewhere.invalid").status_code == 403
        assert post("https://medgame.example.edu").status_code == 302
        assert proxy.get("/sign-in/", headers={"Host": "elsewhere.invalid"}).status_code == 400


@pytest.mark.parametrize(
    ("arguments", "database", "cause"),
    [
        (["--url", "medgame.example.edu/games"], "", "--url takes an address with no path"),
        ([], "mysql://user:secret-word@127.0.0.1/name", "DATABASE_URL must look like"),
        (["--port", "{port}"], "", "Give --port or --host another value"),
    ],
)
def test_a_server_that_cannot_start_says_why(medgame, tmp_path, arguments, database, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = [argument.format(port=taken.getsockname()[1]) for argument in arguments]
        env = {"MEDGAME_HOME": str(tmp_path), "DATABASE_URL": database}
        result = medgame("serve", "--port", "0", *arguments, env=env)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "secret-word" not in result.stderr
