"""A Word file as its reader sees it, with tracked changes accepted. It is then read as any HTML is."""

import mammoth
from lxml import etree

from masthead.adapters.documents.html_text import limited_blocks_from_html
from masthead.adapters.documents.limits import check_text_size
from masthead.adapters.documents.office.archive import packed, parsed, reading, unpacked
from masthead.domain.articles.documents import Block

_WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_HIDDEN_OR_STRUCK = "//w:r[w:rPr/*[self::w:vanish or self::w:dstrike][not(@w:val='0' or @w:val='false')]]"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
"""


def blocks_from_word(data: bytes) -> tuple[Block, ...]:
    """Raises ValueError with the cause."""
    with reading("Word"):
        parts = unpacked(data)
        for name in (name for name in parts if name.startswith("word/document")):
            root = parsed(parts[name])
            for run in root.xpath(_HIDDEN_OR_STRUCK, namespaces=_WORD):
                run.clear()
            parts[name] = etree.tostring(root)
            check_text_size(sum(len(text.text or "") for text in root.iter("{*}t")))
        html = mammoth.convert_to_html(packed(parts), style_map=_STYLES, convert_image=lambda _picture: []).value
    return limited_blocks_from_html(html.replace(">↑</a>", "></a>"))  # the way back from a footnote
