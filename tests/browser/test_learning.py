import json
import re

from playwright.sync_api import expect

from ginlens.learn import course, drill
from ginlens.page.state import State
from solver.cards.card import parse_cards
from solver.game.rules import Rules
from tests.support import ROOT, least_deadwood

SEEDED = State().to_json() | {"practice": {"seed": 1}, "learning": {"seed": 1}}
SCRIPT = f"localStorage.ginlens ??= {json.dumps(json.dumps(SEEDED))}"


def open_lesson(player, title):
    player.page.locator(".path button", has_text=re.compile(title)).tap()
    return player.wait()


def answer(player, *, rightly=True):
    learning = player.state["learning"]
    exercise, _ = drill.exercise_for(learning["lesson"], learning["seed"], Rules())
    wrong = [choice for choice in exercise.choices if {choice} not in exercise.answers][:1]
    for value in exercise.answers[0] if rightly else wrong:
        player.page.locator(f'[data-action=answer][data-value="{value}"]').tap()
        player.wait()
    if exercise.several:
        player.tap("Check")
    return player.sees("Right." if rightly else "Not quite.")


def test_every_lesson_can_be_done_by_touch_and_progress_survives_a_reload(visit):
    player = visit("phone", script=SCRIPT).tap("Learn")
    for lesson in course.lessons(Rules()).values():
        answer(open_lesson(player, lesson.title)).sees("1 of 3 right").tap("All lessons")
    answer(open_lesson(player, "What the cards count"), rightly=False).sees("1 of 3 right")
    answer(answer(player.tap("Another")).tap("Another"))
    player.reload().sees("Next: Runs and sets").tap("All lessons").sees("1 done so far")


def test_a_lesson_checks_real_cards_and_explains_its_terms(visit):
    player = visit().tap("Learn").tap("Counting deadwood", exact=False)
    player.upload(ROOT / "sample_images/ten-cards.jpg")
    player.sees("10 + 8 + 7 + 5 = 30").tap("meld").sees("A run or a set", ".error")


def press(player, selector):
    player.page.locator(f".app {selector}").first.focus()
    player.page.keyboard.press("Enter")
    player.wait()


def test_a_whole_game_can_be_played_by_keyboard(visit):
    player = visit(script=SCRIPT).tap("Play").tap("Steady", exact=False)
    page, reviews = player.page, []
    player.tap("Coach").sees("Coach:")
    while True:
        if page.locator(".review").count():
            reviews += player.state["practice"]["review"]
            if page.locator(".victory").count():
                break
            press(player, "[data-action=deal]")
            player.reload()
            continue
        press(player, "[data-value=draw]")
        expect(page.locator("[data-action=select]").first).to_be_focused()
        codes = page.locator("[data-action=select]").evaluate_all(
            "all => all.map(c => c.dataset.value)"
        )
        hand = set(parse_cards(codes))
        discard = min(sorted(hand), key=lambda card: least_deadwood(hand - {card}))
        press(player, f'[data-action=select][data-value="{discard}"]')
        press(player, ".turn .primary")
    totals = [int(total) for total in page.locator(".scores tfoot td").all_text_contents()]
    assert max(totals) >= 100 > min(totals)
    assert any(decision["better"] == "Take the upcard" for decision in reviews)
