"""PDF, Word, Excel and mail files, made in memory."""

import io
import zipfile
import zlib
from email.message import EmailMessage

import openpyxl

SCAN = b"BI /W 1 /H 1 /BPC 8 /CS /G ID \0 EI"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def line(text, top, left=50, size=11):
    """Drawn `top` points down the page."""
    return f"BT /F {size} Tf {left} {800 - top} Td ({text}) Tj ET\n".encode("cp1252")


def lines(*texts, top=100, left=50):
    return b"".join(line(text, top + 14 * number, left) for number, text in enumerate(texts))


def raised(mark):
    """To go inside a line's text."""
    return f") Tj /F 7 Tf 4 Ts ({mark}) Tj /F 11 Tf 0 Ts ("


def pdf(*pages):
    font = b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
    kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
    objects = [b"<< /Type /Catalog /Pages 2 0 R >>", b"<< /Type /Pages /Kids [%b] /Count %d >>" % (kids, len(pages))]
    objects.append(font)
    for content in map(zlib.compress, pages):
        page = b"/Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >>"
        objects.append(b"<< %b /Contents %d 0 R >>" % (page, len(objects) + 2))
        objects.append(b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(content), content))
    data, offsets = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        offsets += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF" % (size, len(data))
    return data + b"xref\n0 %d\n0000000000 65535 f \n" % size + offsets + end


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def docx(*paragraphs):
    """Each is Word's markup for what stands in one."""
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    return zipped({"word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'})


def xlsx(rows, change=lambda sheet: None):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    change(workbook.active)
    workbook.save(file)
    return file.getvalue()


def eml(subject, text, attached=None):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Buyer <buyer@fernlow.example>", subject
    mail["Date"] = "Tue, 8 Dec 2026 09:00:00 +0000"
    mail.set_content(text)
    if attached:
        mail.add_attachment("Terms.", filename=attached)
        mail.set_boundary("part")
    return bytes(mail)
