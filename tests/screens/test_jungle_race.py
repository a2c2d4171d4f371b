import re

from playwright.sync_api import expect

from tests.screens.device import Device

AWKWARD = ["Zoë", "李明", "O'Neil", "*Max*", ":red[x]", "<b>Al</b>"]


def new_game(open_page, server, names, **device):
    tablet = Device(open_page(server.url, **device))
    tablet.tap("New Jungle Race")
    tablet.add_players(names)
    tablet.tap("Start the race")
    tablet.sees("Who finished 1st?")
    return tablet


def next_player(device):
    device.tap(re.compile("^Next:"))


def totals(device):
    parts = (device.main.locator(f".jr-standing {part}") for part in ("bdi", ".jr-total"))
    return dict(zip(*(part.all_text_contents() for part in parts), strict=True))


def shows(device, picture):
    expect(device.main.get_by_role("img", name=picture, exact=True)).to_be_visible()


def test_a_whole_game_with_a_live_stage_a_reload_and_a_restart(open_page, server):
    tablet = new_game(open_page, server, ["John", "Mia", "Ben"])

    tablet.taps = 0
    tablet.order()
    tablet.hand(turtle=2, gorilla=3, giraffe=0)
    tablet.sees("= 12", "face-down")
    shows(tablet, "Turtle, Turtle, Gorilla, Gorilla, Gorilla")
    shows(tablet, "2 coins: 10 + 2")
    expect(tablet.button("3", "Giraffe cards")).to_be_disabled()
    next_player(tablet)
    tablet.hand(turtle=1, gorilla=1)
    tablet.reload()
    tablet.sees("Mia holds how many?", "= 5")
    tablet.hand(giraffe=4)
    next_player(tablet)
    tablet.hand(turtle=1, gorilla=1, giraffe=1)
    tablet.tap("Score stage 1")
    assert tablet.taps == 4 + 4 * 3
    tablet.sees("John takes 12", "Mia takes 9", "Mia starts stage 2")
    expect(tablet.main.locator(".jr-swap").first).to_have_text("🏦bank➜get102")
    tablet.tap("Why?")
    tablet.sees("John: 2 Turtle × 3 + 3 Gorilla × 2 = 12")
    tablet.tap("Close")

    tablet.tap("Follow it live")
    tablet.sees("Mia to play")
    tablet.tap("Turtle")
    tablet.sees("Turtle breaks down")
    tablet.tap("Undo Mia's Turtle")
    tablet.tap("Gorilla")
    tablet.sees("Gorilla overtakes Turtle", "Ben to play")
    tablet.tap("Pass")
    server.restart()
    tablet.page.goto(tablet.page.url)
    tablet.settle()
    tablet.sees("John to play")
    tablet.tap("Undo Ben's pass")
    tablet.tap("Redo Ben's pass")
    tablet.tap("Pass")
    for _ in range(6):
        tablet.sees("Mia to play")
        tablet.tap("Elephant")
    # The Elephant climbs to the lead in four cards, breaks down, and gains one place.
    tablet.sees("John, turn over your 7 face-down cards")
    tablet.hand(gorilla=2, giraffe=1)
    tablet.tap("Done")
    tablet.hand(turtle=5)
    tablet.tap("Score stage 2")
    assert totals(tablet) == {"John": "19", "Ben": "16", "Mia": "12"}

    tablet.taps = 0
    tablet.tap("Enter stage 3")
    tablet.order(["rabbit", "elephant", "turtle", "gorilla"])
    for rabbits in (0, 1):
        tablet.hand(rabbit=rabbits, elephant=1, turtle=1)
        next_player(tablet)
    tablet.hand(rabbit=3, elephant=1, turtle=1)
    tablet.tap("Score stage 3")
    assert tablet.taps == 5 + 4 * 3
    tablet.sees("Ben wins!", "28 medals")
    expect(tablet.page.locator(".js-plotly-plot")).to_have_count(1)

    tablet.tap("Undo scoring stage 3")
    tablet.sees("The game is open again", "holds how many?")
    tablet.tap("Redo scoring stage 3")
    tablet.tap("Charts")
    expect(tablet.page.locator(".js-plotly-plot")).to_have_count(4)
    tablet.tap("Play")
    finished = tablet.page.url
    tablet.tap("Rematch")
    tablet.sees("Stage 1 of 3", "Who finished 1st?")
    assert tablet.page.url != finished


def test_a_stage_already_counted_takes_six_taps_for_four_players(open_page, server):
    tablet = new_game(open_page, server, ["Ana", "Ben", "Cy", "Dee"])
    for stage, medals in enumerate([(12, 12, 0, 21), (3, 9, 8, 1)], 1):
        tablet.taps = 0
        tablet.tap("We counted already")
        for won in medals:
            tablet.tap(str(won), "Medals")
        tablet.tap(f"Score stage {stage}")
        tablet.sees(f"starts stage {stage + 1}")
        assert tablet.taps == 6
    assert totals(tablet) == {"Dee": "22", "Ben": "21", "Ana": "15", "Cy": "8"}


def test_pilots_slide_unless_motion_is_reduced(open_page, server):
    tablet = new_game(open_page, server, ["Ana", "Ben"])
    tablet.tap("Follow live")
    tablet.order()
    tablet.tap("That's the track")
    tablet.page.evaluate(
        "window.slid = []; addEventListener('transitionrun', e => slid.push(e.target.dataset.key))"
    )
    tablet.tap("Rabbit")
    tablet.page.wait_for_function("() => slid.includes('rabbit') && slid.includes('giraffe')")
    tablet.page.emulate_media(reduced_motion="reduce")
    tablet.tap("Gorilla")
    shows(tablet, "The track, leader first: Gorilla, Turtle, Rabbit, Giraffe, Elephant")
    tablet.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert "gorilla" not in tablet.page.evaluate("slid")


def test_names_appear_exactly_as_typed(open_page, server):
    tablet = new_game(open_page, server, AWKWARD)
    tablet.order()
    for name in AWKWARD:
        tablet.sees(f"{name} holds how many?")
        tablet.hand(turtle=1)
        tablet.tap(re.compile("^(Next:|Score anyway)"))
    assert list(totals(tablet)) == AWKWARD
    tablet.tap("Charts")
    plots = tablet.page.locator(".js-plotly-plot")
    for plot in range(3):
        for name in AWKWARD:
            expect(plots.nth(plot)).to_contain_text(name)
    for view in ("Log", "More", "Home"):
        tablet.tap(view)
        tablet.sees(*AWKWARD)


def test_a_family_joins_leaves_miscounts_and_corrects(open_page, server):
    tablet = new_game(open_page, server, ["Ana", "Ben"])
    tablet.order()
    tablet.hand(turtle=6)
    next_player(tablet)
    tablet.hand(turtle=5)
    tablet.sees("That is 11 Turtle cards")
    tablet.tap("Score anyway")

    tablet.tap("More")
    tablet.unfold("Someone joins")
    tablet.type("Newcomer's name", "ana")
    tablet.sees("Ana is already playing")
    expect(tablet.main.get_by_label("Newcomer's name")).to_have_value("ana")
    tablet.type("Newcomer's name", "Cy")
    tablet.tap("More")
    tablet.tap("Ben", "Who is leaving? They keep their medals.")
    tablet.sees("Cy starts stage 2")

    tablet.tap("More")
    tablet.tap("End the game now")
    tablet.sees("Ana wins!")
    tablet.tap("More")
    tablet.tap("Ben", "Whose medals?")
    tablet.tap("+3")
    tablet.tap("Ben takes 3 more")
    tablet.sees("Ben now has 18 medals, not 15.", "changes: Ana and Ben share the win.")

    tablet.tap("Correct")
    tablet.hand(turtle=4)
    tablet.tap("Save the correction")
    tablet.sees("Ana now has 12 medals, not 18.", "The winner changes: Ben wins.")
    expect(tablet.main.locator(".jr-errand")).to_have_text(re.compile("Anagive51➜🏦bank$"))

    tablet.tap("Log")
    tablet.unfold("Cy joins")
    tablet.press(tablet.main.locator("details[open]").get_by_role("button", name="Correct"))
    tablet.tap("Remove this entry")
    tablet.sees("that would break a later entry, Ben leaving")


def test_the_calculator_needs_no_names_and_saves_nothing(open_page, server):
    tablet = Device(open_page(server.url))
    tablet.tap("Score one stage")
    tablet.order()
    tablet.hand(turtle=2, gorilla=3)
    tablet.reload()
    tablet.sees("= 12")
    tablet.tap("Home")
    tablet.sees("New Jungle Race")
    tablet.lacks("Carry on")
