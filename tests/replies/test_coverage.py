"""No kind of ruling and no translation lacks its words."""

import re
from typing import get_args

import pytest

from referee.game import form, illegal
from referee.judging import judgement, rulings
from referee.posts import Markup
from referee.replies.macros import macro_name, shipped_definitions, shipped_files
from referee.solving import results
from tests.replies.examples import EXAMPLES, NO_FORM, OBSTACLES, replies, text

LANGUAGES = ("de", "en")


def final_kinds(kind):
    subclasses = kind.__subclasses__()
    return {final for sub in subclasses for final in final_kinds(sub)} if subclasses else {kind}


def signatures(prefix):
    macros = shipped_definitions(prefix).values()
    return {macro.name: [parameter.name for parameter in macro.args] for macro in macros}


def test_both_languages_have_the_same_files_and_macros():
    assert [path[3:] for path in shipped_files("de/")] == [p[3:] for p in shipped_files("en/")]
    assert signatures("de/") == signatures("en/")


@pytest.mark.parametrize("markup", Markup)
def test_each_markup_can_draw_all_that_text_can(markup):
    assert signatures("markup/text").items() <= signatures(f"markup/{markup}").items()


def test_each_kind_of_ruling_remark_fault_and_obstacle_has_a_macro():
    unworded = {rulings.Answered, rulings.Ignored, rulings.Illegal, judgement.Answer}
    unions = (judgement.Remark, illegal.IllegalStep, form.Fault, results.Obstacle)
    kinds = final_kinds(rulings.Ruling).union(*map(get_args, unions)) - unworded
    assert set(map(macro_name, kinds)) <= set(signatures("de/"))


def test_the_examples_hold_each_kind():
    said = [part for j in EXAMPLES.values() for part in (*j.rulings, *j.remarks)]
    objections = [part.objection for part in said if isinstance(part, rulings.Illegal)]
    kinds = {type(part) for part in (*said, *objections, *OBSTACLES, *NO_FORM.faults)}
    unions = (judgement.Remark, illegal.IllegalStep, form.Fault, results.Obstacle)
    wanted = final_kinds(rulings.Ruling).union(*map(get_args, unions))
    assert wanted - kinds == {rulings.Answered, rulings.Ignored, form.TooLarge}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_reads_cleanly(example, language):
    bodies = replies(EXAMPLES[example], language)
    sentences = [line for line in bodies[Markup.TEXT].splitlines() if re.match(r"\S|  •", line)]
    assert sentences
    for sentence in sentences:
        assert not re.search(r"None|[{}*]|\S  | [.,;:]|\.\.|\(\)|Cell|\w_\w", sentence)
    assert bodies[Markup.MARKDOWN].count("**") % 2 == 0


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "family", ["started ", "moderated ", "unconfirmed ", "answer ", "checked obstacle "]
)
def test_the_variants_of_a_ruling_are_worded_apart(family, language):
    texts = [text(j, language) for name, j in EXAMPLES.items() if name.startswith(family)]
    assert len(set(texts)) == len(texts) > 1
