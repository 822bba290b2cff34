from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

from medgame.editing.names import field_label, value_label

register = template.Library()
register.filter("field_label", field_label)
register.filter("value_label", value_label)


@register.filter
def minutes(seconds: int) -> str:
    return "under a minute" if seconds < 60 else f"{round(seconds / 60)} min"


@register.filter
def paragraphed(text: str) -> SafeString:
    """Readers end a paragraph with one line break, which would show no gap."""
    return SafeString(escape(text).replace("\n", '<span class="break">\n</span>'))
