"""What a post's talk is, besides steps and commands: a yes, a question, a wish for no more mail."""

from collections.abc import Sequence

from referee.reading.words.sayings import Saying
from referee.reading.words.vocabulary import Vocabulary, any_of, squeezed, unstretched

_LONGEST_YES = 80
_LONGEST_QUESTION = 20
"""A post of more words does more than ask how the game works."""

_AROUND_YES = any_of(
    "agreement", "approval", "going", "subjects", "before_direction", "spoken_marks"
)
_AGREES = (
    rf"(?:{any_of('approval', 'fillers')}\W*+)*?{any_of('agreement')}"
    rf"(?:[^\w?]|{_AROUND_YES}|(?P<way>{any_of('directions')}))*+"
)

_PADDING = any_of("fillers", "subjects", "question_fillers", "asked_about", "playing", "game")
_TOPIC = any_of("asked_about", "playing", "game")
_ASKS_HOW = (
    rf"(?:{any_of('questions')}(?: \w+)??|{any_of('question_starts')}(?: [\w']+){{0,4}}? {_TOPIC})"
    rf"(?:,? {_PADDING})*+ ?(?:[-?.!,:(]|{any_of('conjunctions')}|$)"
    rf"|(?:^|{any_of('articles', 'before_manual')} ){any_of('manual')}(?: \w+){{0,3}} ?\?"
)
_ASKS_A_RULE = rf"^(?=.*?{any_of('about_a_rule')})(?=.*?{any_of('game_terms')}).*\?"
_ASKS = (
    rf"\?(?!\w+=)|{any_of('question_mark')}"
    rf"|(?:^(?:{any_of('fillers')},? )*?{any_of('question_words')} \w"
    rf"|^(?!{any_of('fillers')})\w+(?:ts?|en) (?:\w+ )??{any_of('after_verb', 'you')}(?!.*[.!]$)"
    rf"|(?:^|, ){any_of('states')} (?:\w+ )??{any_of('subjects', 'you', 'after_verb')}).*[^!]$"
)
_NO_MORE = rf"{any_of('subjects')}[^.!?]{{0,40}}{any_of('denials')}[^.!?]{{0,30}}{any_of('more')}"
_SUBJECT, _GAME, _PLAYING = any_of("subjects"), any_of("game"), any_of("playing")
_MAIL, _ENDING, _LEAVING = any_of("mail"), any_of("ending", "denials"), any_of("leaving")


def agrees(text: str, vocabulary: Vocabulary, *, has_step: bool) -> bool:
    """Whether the text is a plain yes. It may name a direction that was read as its step."""
    if len(text) > _LONGEST_YES:
        return False
    spellings = (unstretched(text), squeezed(text))
    found = filter(None, map(vocabulary.pattern(_AGREES).fullmatch, spellings))
    return any(has_step or not each["way"] for each in found)


def asks(talk: Sequence[Saying]) -> bool:
    return any(s.vocabulary.pattern(_ASKS).search(each) for s in talk for each in s.sentences)


def asks_how(talk: Sequence[Saying]) -> bool:
    """Whether the post asks how the game works. A long one must ask about the game by name."""
    is_short = sum(each.core.count(" ") + 1 for each in talk) <= _LONGEST_QUESTION
    for saying in talk:
        for sentence in saying.sentences:
            if _asks_how(sentence, saying.vocabulary) and (
                is_short or names_game(sentence, saying.vocabulary, asks="?" in sentence)
            ):
                return True
    return False


def _asks_how(sentence: str, vocabulary: Vocabulary) -> bool:
    """A statement counts only if it is about its writer: `ich weiß nicht, wie das geht`."""
    if vocabulary.pattern(_ASKS_A_RULE).search(sentence):
        return True
    if not (found := vocabulary.pattern(_ASKS_HOW).search(sentence)):
        return False
    is_own = (
        vocabulary.pattern(_SUBJECT).search(sentence) or sentence.count(" ", 0, found.start()) < 2
    )
    return bool(is_own or vocabulary.pattern(_ASKS).search(sentence))


def names_game(text: str, vocabulary: Vocabulary, *, asks: bool) -> bool:
    """Whether the text names this game. In a question, any word of playing will do."""
    patterns = (_GAME, _PLAYING) if asks else (_GAME,)
    return any(vocabulary.pattern(each).search(text) for each in patterns)


def wants_no_mail(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text speaks of leaving, of an end to mail, or of wanting no more."""
    mail, ending, leaving = (
        vocabulary.pattern(each).search(text) for each in (_MAIL, _ENDING, _LEAVING)
    )
    return bool(leaving or (mail and ending) or vocabulary.pattern(_NO_MORE).search(text))
