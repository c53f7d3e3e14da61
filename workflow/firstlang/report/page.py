"""Fill the HTML templates. A page is one file that fetches nothing, and holds its tables' and figures' files."""

import base64
from hashlib import sha256
from pathlib import Path
from typing import Any

import jinja2

TEMPLATES = Path(__file__).parent / "templates"
MEDIA = {"csv": "text/csv", "tex": "application/x-tex", "pdf": "application/pdf", "svg": "image/svg+xml"}


def template(name: str, **functions: Any) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(functions)
    return environment.get_template(f"{name}.html")


def render(page: str, tables: dict[str, Any], files: list[Path], **values: Any) -> str:
    """`files` are the tables and figures in all their forms. A folder of figures is named as in by-l1/Korean.pdf."""
    paths = {path.name: path for path in files}
    paths |= {f"{folder.name}/{path.name}": path for folder in filter(Path.is_dir, files) for path in folder.iterdir()}

    def embedded(name: str, form: str) -> str:
        return f"data:{MEDIA[form]};base64,{base64.b64encode(paths[f'{name}.{form}'].read_bytes()).decode()}"

    # The page may run this one script and no other, whatever a label holds.
    script = (TEMPLATES / "page.js").read_text("utf-8")
    digest = base64.b64encode(sha256(script.encode()).digest()).decode()
    return template(page, tables=tables, embedded=embedded).render(script=script, digest=digest, **values)
