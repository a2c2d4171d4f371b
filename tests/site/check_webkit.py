"""Scoring and a reload with the file server stopped, in WebKit, the engine of Safari."""

from tests.server.check_webkit import webkit  # noqa: F401


def test_a_stage_is_scored_offline_and_survives_a_reload(webkit, files, tmp_path):  # noqa: F811
    webkit.ask("POST", "/url", url=f"{files.url}/jungle_race")
    webkit.find("main.rc")
    assert webkit.sees("Ready for offline use")
    files.stop()
    for name in ("Ana", "Ben"):
        webkit.type("input[name=name]", name)
        webkit.find(f'[data-tap="out:{name}"]')
    webkit.tap("start", "place:turtle", "place:gorilla", "place:giraffe", "place:rabbit")
    webkit.tap("cards:1.0:turtle:2", "cards:1.0:gorilla:3")
    assert webkit.sees("= 12")
    webkit.ask("POST", "/refresh")
    assert webkit.sees("= 12")
    webkit.tap("next:", "score")
    assert webkit.sees("Ana takes 12")
    webkit.screenshot(tmp_path / "results.png")
    webkit.tap("view:charts")
    webkit.find(".js-plotly-plot .main-svg")
    webkit.tap("home")
    assert webkit.sees("seven days")
    webkit.screenshot(tmp_path / "home.png")
