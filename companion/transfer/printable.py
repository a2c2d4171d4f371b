"""A score sheet as one web page that needs nothing else, ready for a printer."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from markupsafe import Markup

from companion.core import language
from companion.core.text import Text, Words
from companion.saves.saved import Saved
from companion.transfer import summary

_PAGE = Markup("""<!doctype html>
<html lang="{language}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>
<style>
body {{ font: 17px/1.5 system-ui, sans-serif; color: #111; background: #fff; max-width: 46rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }}
h1, h2 {{ margin: .3em 0; line-height: 1.2; }}
.sheet {{ overflow-x: auto; }}
table {{ border-collapse: collapse; width: 100%; margin: 1.2rem 0; }}
th, td {{ border: 1px solid #777; padding: .5em; text-align: center;
  overflow-wrap: break-word; unicode-bidi: plaintext; }}
th:first-child {{ text-align: left; }}
thead, tfoot {{ background: #eee; font-weight: 700; }}
tfoot {{ display: table-row-group; }}
tr {{ break-inside: avoid; }}
.notes {{ white-space: pre-wrap; unicode-bidi: plaintext; }}
button, a {{ display: inline-block; font: inherit; color: #fff; background: #17694a; border: 0;
  border-radius: 12px; padding: 12px 24px; text-decoration: none; margin: 4px 0; }}
@media print {{ button, a {{ display: none; }} body {{ margin: 0; max-width: none; }} }}
</style></head><body><main><h1>{title}</h1>{body}</main></body></html>
""")


def page(title: Words, body: Markup) -> str:
    return str(_PAGE.format(language=language.current(), title=str(title), body=body))


def score_sheet(saved: Saved[Any], where: tzinfo, back: str | None = None) -> str:
    """`back` is a link into the app, for a device that has no Back button."""
    sheet = saved.game.sheet(saved.replay)
    body = Markup(
        '<button onclick="print()">{print}</button> {back}'
        '<p>{occasion}</p><h2>{outcome}</h2><div class="sheet" tabindex="0">'
        "<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody><tfoot>{footer}</tfoot></table>"
        '</div><p class="notes">{notes}</p><p><small>{credit}</small></p>'
    ).format(
        print=Text("Print"),
        credit=Text("Race Companion, an unofficial table companion."),
        occasion=summary.occasion(saved, where),
        outcome=summary.outcome(saved),
        header=_cells('<th scope="col">{}</th>', sheet.header),
        rows=Markup().join(map(_row, sheet.rows)),
        footer=_row(sheet.footer) if sheet.footer else "",
        notes=saved.row.notes or "",
        back=Markup('<a href="{}">{}</a>').format(back, Text("Back to the game")) if back else "",
    )
    return page(summary.title(saved), body)


def _row(cells: Sequence[Words]) -> Markup:
    row = Markup('<tr><th scope="row">{}</th>{}</tr>')
    return row.format(cells[0], _cells("<td>{}</td>", cells[1:]))


def _cells(shape: str, cells: Sequence[Words]) -> Markup:
    return Markup().join(Markup(shape).format(cell) for cell in cells)
