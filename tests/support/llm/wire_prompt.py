"""A request read as a model would read it: from the wire alone."""

import random
import re
from functools import cached_property

from tests.support.llm import messages_rules as rules

_SOURCE = re.compile(r'<source id="([^"]+)"[^>]*>(.*?)</source>', re.DOTALL)
_SENTENCE = re.compile(r"\[(\d+)\] (.*?)(?= \[\d+\] |$)", re.MULTILINE)


class WirePrompt:
    """Takes the body of a Messages request or of a chat completion."""

    def __init__(self, body):
        self.schema = rules.schema_of(body) or body["response_format"]["json_schema"]["schema"]
        texts = [block["text"] for block in rules.blocks(body)]
        self.text, self.task = "\n\n".join(texts), texts[-1]
        self.chance = random.Random(self.text)  # the same prompt always gets the same answer

    @cached_property
    def sources(self):
        """{id: {number: sentence}}"""
        return {
            source: {int(number): sentence for number, sentence in _SENTENCE.findall(text)}
            for source, text in _SOURCE.findall(self.text)
        }

    def values(self, tag, attribute="id"):
        """That attribute of every such tag, once each and in order."""
        return list(dict.fromkeys(re.findall(rf'<{tag}\b[^>]*? {attribute}="([^"]+)"', self.text)))

    def in_question(self):
        """The sources that the task names, in its order; failing that, all of them."""
        return sorted((s for s in self.sources if s in self.task), key=self.task.index) or list(self.sources)

    def cite(self, source, count):
        """Citations of some of a source's fuller sentences."""
        sentences = self.sources[source]
        numbers = [n for n, text in sentences.items() if len(text.split()) >= 8 and text.endswith(".")]
        numbers = numbers if len(numbers) >= count else list(sentences)
        return [{"article": source, "sentence": n} for n in self.chance.sample(numbers, min(count, len(numbers)))]

    def cited(self, citation):
        return self.sources[citation["article"]][citation["sentence"]]
