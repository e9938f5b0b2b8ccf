"""The word or command in the subject of a mail that says nothing else."""

from dataclasses import replace

from referee.reading.codes import without_codes
from referee.reading.content import PostContent, Word
from referee.reading.doubts import Doubt
from referee.reading.lines import Line
from referee.reading.quotes.phrases import phrase_of
from referee.reading.quotes.repeats import Answered
from referee.reading.subjects import has_prefix, without_prefixes
from referee.reading.words.said import said_in
from referee.reading.words.steps import word_at_end
from referee.reading.words.vocabulary import Vocabulary


def with_subject(
    content: PostContent, subject: str, vocabulary: Vocabulary, answered: Answered | None
) -> PostContent:
    """Adds the word or command in the subject of a mail that says nothing else.

    An answer inherits its subject: there a command is void, and an old word only possible.
    """
    if "!" not in subject:
        return content
    subject = without_codes(subject)
    text = without_prefixes(subject)
    is_answer = has_prefix(subject)
    is_empty = not (content.has_chat or content.words or content.commands)
    if direction := word_at_end(text, vocabulary):
        phrase = phrase_of(f"subject {direction.name}")
        is_old = phrase in ((answered and answered.quoted) or ()) or (is_answer and text[0] == "!")
        word = Word(direction, Doubt.MENTIONED if is_old else Doubt.BARE_WORD)
        noted = (*content.quoted_phrases, phrase)
        return replace(content, subject_word=word if is_empty else None, quoted_phrases=noted)
    if is_answer or not is_empty or not text:
        return content
    said = said_in([Line(text)], vocabulary)
    return replace(
        content, commands=said.commands, difficulty=said.difficulty, size=said.size, said=said.said
    )
