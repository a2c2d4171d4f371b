"""The podium, and the picture for the family chat."""

import io

from PIL import Image
from playwright.sync_api import expect

from companion.saves.saves import Saves
from tests.history import by_hand
from tests.screens.device import Device
from tests.screens.hands import Hands

LONG = "Maximiliana Featherstonehaugh-Cholmondel"
WATCH_THE_PEN = """
  window.written = [];
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
    const width = Math.min(this.measureText(text).width, room ?? Infinity);
    const left = this.textAlign === "center" ? x - width / 2 : x;
    written.push([text, left >= 0 && left + width <= this.canvas.width && y < this.canvas.height]);
    fillText.call(this, text, x, y, room);
  };"""
SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => { window.shared = files.map((f) => [f.name, f.type]); };
}"""


def places(game_id):
    nodes = Hands(f"/history?game={game_id}").page.walk()
    podium = next(node for node in nodes if node.has("result-podium"))
    return [n.name for n in podium.walk() if n.tag in ("h2", "li") and not n.parent.has("firsts")]


def firsts(link):
    return [node.name for node in Hands(link).page.walk() if node.parent.has("firsts")]


def test_a_first_win_and_a_personal_best_are_announced_at_the_end(saved_games):
    def game(day, **medals):
        return by_hand.game(f"{day}", [*medals], [by_hand.stage(**medals)] * 2, day)

    by_hand.save(saved_games, game(1, Al=5, Bo=3), game(2, Al=4, Bo=3), game(3, Al=4, Bo=6))
    for page in ("history", "jungle_race"):
        assert firsts(f"/{page}?game=2") == []
        assert firsts(f"/{page}?game=3") == [
            "A first win!",
            "Best stage: a personal best for Bo (6 medals)!",
            "Best game: a personal best for Bo (12 medals)!",
        ]
    by_hand.save(saved_games, game(4, Al=1, Cy=1))
    assert firsts("/history?game=4") == ["First win for Cy!"]


def test_the_podium_gives_everyone_their_place(saved_games):
    by_hand.fill(saved_games)
    crowd = by_hand.stage(A=1, B=2, C=1, D=1, E=1)
    by_hand.save(saved_games, by_hand.game("crowd", [*"ABCDE"], [crowd, crowd]))
    assert places("comeback") == [
        "Ann wins!",
        *("Ann 1st 14 medals", "Ben 2nd 12 medals", "Cy 3rd 8 medals"),
    ]
    assert places("tie") == ["Ann and Ben share the win!", "Ann Ben 1st 10 medals"]
    assert places("gum") == ["Ann wins!", "Ann 1st Safari 4x4", "Ben Hot Rod", "Cy"]
    assert places("crowd")[1:] == ["B 1st 4 medals", *(f"{n} 2nd · 2 medals" for n in "ACDE")]


def test_an_unfinished_game_has_text_to_share_but_no_picture(saved_games):
    by_hand.fill(saved_games)
    hands = Hands("/history?game=unfinished&tool=share")
    hands.sees("Unfinished: Stage 2 of 2", "Copy the text")
    hands.lacks("Share the picture")


def test_the_picture_is_a_png_with_every_name_inside_it(server, open_page, tmp_path):
    medals = {LONG: 9, "<b>Al</b>": 6, "W" * 40: 3, "李明": 2, '"><img src=x>': 1}
    saves = Saves(server.data)
    by_hand.save(saves, by_hand.game("g", [*medals], [by_hand.stage(**medals)] * 2))
    saves.close()
    page = open_page(f"{server.url}/history?game=g")
    tablet = Device(page)
    page.evaluate(f"() => {{ {WATCH_THE_PEN} }}")
    tablet.tap("Share")
    with page.expect_download() as download:
        tablet.tap("Share the picture")
    assert download.value.suggested_filename == "jungle-race-2026-03-01.png"
    picture = Image.open(io.BytesIO(download.value.path().read_bytes()))
    assert (picture.format, picture.width) == ("PNG", 1080)
    paints = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert {(0xE0, 0x48, 0x3E), (0x2F, 0x80, 0xE4), (0x1F, 0x96, 0x57)} <= paints
    written = page.evaluate("written")
    assert all(inside for _, inside in written)
    words = "".join(text for text, _ in written).replace(" ", "")
    assert all(name.replace(" ", "") in words for name in medals)

    page.context.grant_permissions(["clipboard-read"])
    tablet.tap("Copy the text")
    assert "\n2. <b>Al</b>: 12 medals\n" in page.evaluate("navigator.clipboard.readText()")
    page.evaluate(SHARE_SHEET)
    tablet.tap("Share the picture")
    expect(page.locator(".share .outcome")).to_be_empty()
    assert page.evaluate("shared") == [["jungle-race-2026-03-01.png", "image/png"]]
