"""A PDF's text layer. There is no OCR."""

import io
import logging

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, PyPdfError

PAGE_LIMIT = 300
_SPARSE = 20  # characters: a page number or a scanner's stamp is no text


def text_of_pdf(data: bytes) -> str:
    """Raises ValueError with the cause. One scanned page refuses the file, or the panel would judge on part of it."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of each flaw that it goes on to mend
    try:
        pages = PdfReader(io.BytesIO(data)).pages
        if len(pages) > PAGE_LIMIT:
            raise ValueError(f"it has {len(pages):,} pages, and the limit is {PAGE_LIMIT}")
        texts = [page.extract_text() for page in pages]
        scans = [n for n, page in enumerate(pages, 1) if len(texts[n - 1].strip()) < _SPARSE and len(page.images)]
    except (FileNotDecryptedError, DependencyError) as error:
        raise ValueError("it is encrypted, and needs saving without a password") from error
    except PyPdfError as error:
        raise ValueError(f"it is damaged, or not a PDF ({error})") from error
    if scans:
        raise ValueError(f"page {scans[0]} is a scanned image with no text, and needs OCR or taking out")
    return "\n\n".join(texts)
