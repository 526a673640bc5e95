"""A PDF's text layer, read by its layout: positions and sizes in, paragraphs and tables out. There is no OCR."""
