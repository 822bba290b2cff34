"""An editing page's form, filled in and posted as a browser would."""

import json
import re

import lxml.html
from django.urls import reverse


def address(entry, page, *arguments):
    return reverse(f"editor:{page}", args=[entry.id, *arguments])


def words(response):
    """What a reader sees of a page."""
    page = lxml.html.fromstring(response.content.decode())
    return " ".join(page.get_element_by_id("main").text_content().split())


class Form:
    """The form that carries a `base`; the last of them, if the page has several."""

    def __init__(self, client, url, response=None):
        self.client, self.url = client, url
        self.page = lxml.html.fromstring((response or client.get(url)).content.decode())
        self.values = {}
        for name, value in self.page.xpath("//form[.//input[@name='base']]")[-1].form_values():
            self.values.setdefault(name, []).append(re.sub(r"\r?\n", "\r\n", value))

    def save(self, changes=None):
        return self.client.post(self.url, self.values | (changes or {}), follow=True)

    def again(self, response):
        return Form(self.client, self.url, response)

    def keep(self, whose):
        return dict.fromkeys(self.page.xpath("//input[starts-with(@name, 'keep-')]/@name"), whose)


def game_of(entry):
    entry.refresh_from_db()
    return entry.latest().game


def unchanged(prompt):
    """The reply of a model that hands back the scene which it was shown."""
    shown = json.loads(re.search(r"# The scene\n\n(.*?)\n\n# The teacher", prompt, re.DOTALL)[1])
    for part in shown["lines"] + shown["outcome"] + shown["options"]:
        part["was"] = part.pop("label")
    for each in shown["options"]:
        each.update({"synonyms": [], "speaker": "", "reply": ""} | each)
    return shown | {"remark": "I did as you asked.", "removed": []}
