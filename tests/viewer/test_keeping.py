"""Nothing that the player made is lost, in either browser."""

import json
import random

import numpy as np
import pytest

from pushfold.cards import HANDS
from pushfold.pricing.ranking import read_range
from viewer.browsing import cell

pytestmark = pytest.mark.slow

TIGHT = "Very tight (Heads-up)"
OWN = "[...document.querySelectorAll('#caller option')].filter((o) => o.value.startsWith('own'))"
CATCH = "URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), '#')"


def own_ranges(phone):
    """Each one's text, as choosing it from the menu shows it."""
    texts = []
    for number in range(phone.run(f"{OWN}.length")):
        phone.choose(caller=phone.run(f"{OWN}[{number}].value"))
        texts.append(phone.calling_range())
    return texts


@pytest.fixture
def painted(phone):
    phone.open("tab=breakeven&top=0").tap(cell("paint", "AA"), cell("paint", "KK"))
    return phone


def test_back_after_a_preset_loses_no_range(painted):
    painted.choose(caller="Very tight (Heads-up)")
    assert painted.back().calling_range() == "none"
    assert own_ranges(painted.reload()) == ["KK+"]


def test_a_tap_on_a_preset_a_paste_and_clear_each_start_another_range(painted):
    painted.choose(caller="Very tight (Heads-up)")
    painted.tap(cell("paint", "55"))
    painted.type("paste", "22+")
    painted.tap("#clear", cell("paint", "72o"))
    assert own_ranges(painted.reload()) == ["KK+", "55+,A8s+,ATo+", "22+", "72o"]


def test_a_range_from_an_old_address_is_kept_when_another_is_painted(phone):
    phone.open("tab=breakeven&caller=Top+x%25&top=0&range=TT%2B").tap(cell("paint", "72o"))
    assert own_ranges(phone.open("tab=breakeven")) == ["TT+", "72o"]


def test_only_delete_takes_a_range_away_and_undo_brings_it_back(painted):
    painted.tap("#undo")
    assert own_ranges(painted) == ["AA"]
    painted.tap("#delete")
    assert own_ranges(painted) == []
    painted.tap("#undo")
    assert own_ranges(painted) == ["AA"]
    painted.tap("#delete")
    assert own_ranges(painted.reload()) == []


def test_a_tap_that_leaves_a_field_answers_the_hand_that_was_seen(phone):
    phone.open("tab=drill&from=3&to=5").tap("summary")
    seen = phone.text("drill-title")
    phone.type("from", "12", enter=False)
    phone.tap("#answer-all-in")
    assert (phone.text("drill-title"), " of 1 right" in phone.text("drill-score")) == (seen, True)
    phone.tap("#next")
    assert phone.text("drill-title").endswith(" 12 bb")


def test_a_saved_file_brings_back_the_record_and_the_ranges(painted, tmp_path):
    painted.tap("#tab-drill", "#answer-all-in", "#next", "#answer-fold")
    score = painted.text("drill-score")
    painted.run(f"({CATCH}, HTMLAnchorElement.prototype.click = () => {{}}, 0)")
    painted.tap("#record .save")
    saved = next(filter(None, (painted.run("window.saved") for _ in range(500))))
    (file := tmp_path / "record.json").write_text(saved, "utf-8-sig")  # as Notepad would leave it
    painted.run("localStorage.clear()")
    assert "right" not in painted.open("tab=drill").text("drill-score")
    for _ in range(2):
        painted.upload(file)
        painted.expect("#notice", "and 1 range.")
        assert painted.text("drill-score") == score
    painted.tap("#tab-breakeven")
    assert own_ranges(painted) == ["KK+"]


def test_saving_downloads_a_file(viewer):
    with viewer.open(tab="drill").page.expect_download() as download:
        viewer.tap("#record .save")
    assert download.value.suggested_filename == "pushfold-record.json"
    assert json.loads(download.value.path().read_text())["drill"]["spots"] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        ("[1]", "not saved by this page"),
        ('{"format": "pushfold viewer", "format_version": 2}', "later pushfold"),
        ('{"format": "pushfold viewer", "drill": {"format_version": 2, "spots": [3]}}', "damaged"),
    ],
)
def test_another_file_is_refused_and_changes_nothing(viewer, tmp_path, content, cause):
    viewer.open(tab="drill").tap("#answer-all-in")
    before = viewer.run("JSON.stringify(localStorage)")
    (tmp_path / "other.json").write_text(content)
    viewer.upload(tmp_path / "other.json")
    viewer.expect("#notice", cause)
    assert viewer.run("JSON.stringify(localStorage)") == before


def test_a_range_that_passes_through_anothers_hands_leaves_that_one_alone(phone):
    phone.open("tab=breakeven")
    for hands in (["33"], ["33", "22"]):
        phone.choose(caller=TIGHT)
        phone.tap(*(cell("paint", hand) for hand in hands))
    assert own_ranges(phone) == ["66+,33,A8s+,ATo+", "66+,33-22,A8s+,ATo+"]


def test_loading_says_when_it_replaces_a_spots_record(viewer, tmp_path):
    viewer.open(tab="drill").tap("#answer-all-in")
    record = json.loads(viewer.run("localStorage['pushfold-drill']"))
    record["spots"][0]["answered"] = 5
    saved = {"format": "pushfold viewer", "format_version": 1, "drill": record}
    saved["ranges"] = {"format_version": 1, "ranges": []}
    (tmp_path / "record.json").write_text(json.dumps(saved))
    viewer.upload(tmp_path / "record.json")
    viewer.expect("#notice", "replaced this browser's for 1 spot.")


class Model:
    """What the manual says. A view is the hands that are shown, and whose they are, if anyone's."""

    def __init__(self):
        self.kept, self.view, self.steps = {}, (frozenset(), None), []

    def edit(self, hands, number):
        self.steps.append((dict(self.kept), self.view))
        self.view = frozenset(hands), number
        if number and (hands or number in self.kept):
            self.kept[number] = frozenset(hands)

    def is_kept(self):
        return self.kept.get(self.view[1]) == self.view[0]

    def new_number(self):
        return 1 + max(self.kept, default=0)


def hands_of(text):
    return frozenset(np.array(HANDS)[read_range(text).hand_weights > 0])


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_of_edits_keeps_what_a_simple_model_does(viewer, seed):
    chance, model, pairs = random.Random(seed), Model(), ("33", "22", "44")
    viewer.open(tab="breakeven", top="0")
    seen = {}  # the view at each entry of the browser's history
    for _ in range(45):
        seen[entry := viewer.run("navigation.currentEntry.index")] = model.view
        hands, number = model.view
        moves = ["paint"] * 4 + ["preset", "paste", "reload", "ante"] + ["back"] * 2 * (entry > 0)
        moves += ["undo"] * 3 * bool(model.steps) + ["delete"] * bool(number)
        match chance.choice(moves + ["choose"] * bool(model.kept.keys() - {number})):
            case "paint":
                viewer.tap(cell("paint", hand := chance.choice(pairs)))
                model.edit(hands ^ {hand}, number if model.is_kept() else model.new_number())
            case "preset" if number or not hands:
                viewer.choose(caller=TIGHT)
                model.edit(hands_of("66+,A8s+,ATo+"), None)
            case "paste":
                viewer.type("paste", text := chance.choice(pairs))
                model.edit({text}, model.new_number())
            case "choose":
                other = chance.choice(sorted(model.kept.keys() - {number}))
                options = viewer.page.locator("#caller option", has_text=f"Your range {other}:")
                viewer.choose(caller=options.get_attribute("value"))
                model.edit(model.kept[other], other)
            case "delete":
                viewer.tap("#delete")
                was_kept = model.is_kept()
                model.edit((), None)
                model.kept.pop(number if was_kept else None, None)
            case "undo":
                viewer.tap("#undo")
                model.kept, model.view = model.steps.pop()
            case "ante":  # so that Back has somewhere to go
                viewer.choose(ante=({"no ante", "12.5% ante"} - {*viewer.values("ante")}).pop())
            case "back":
                viewer.run("new Promise((done) => (onpopstate = () => done(), history.back()))")
                viewer.settled()
                model.view = seen[entry - 1]
            case "reload":
                viewer.reload()
                model.steps.clear()
        stored = json.loads(viewer.run("localStorage['pushfold-ranges'] ?? '{\"ranges\": []}'"))
        assert {each["number"]: hands_of(each["text"]) for each in stored["ranges"]} == model.kept
        assert hands_of(viewer.calling_range()) == model.view[0]
