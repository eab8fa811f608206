"""What the site's own pages share: their head, their logo, and the way that they are given data."""

import json
from pathlib import Path
from string import Template
from urllib.parse import quote

from hourglass.display import palette

HERE = Path(__file__).parent
LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">'
    f'<path d="M1 0h8L5 5z" fill="{palette.PLAYER["X"]}"/>'
    f'<path d="M1 10h8L5 5z" fill="{palette.PLAYER["O"]}"/></svg>'
)
HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{logo}">
"""


def site_text(*names: str) -> str:
    return "\n".join((HERE / name).read_text(encoding="utf-8") for name in names)


def own_page(template: str, title: str, data: object, script: str, **parts: object) -> str:
    """The template, filled in. Its script finds the data under the name PAGE."""
    logo = f"data:image/svg+xml,{quote(LOGO)}"
    page = json.dumps(data).replace("<", "\\u003c")
    body = Template(site_text(template)).substitute(
        logo=logo, script=f"const PAGE = {page};\n{script}", **parts
    )
    return HEAD.format(title=title, logo=logo) + body
