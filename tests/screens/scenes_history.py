"""History's screens, for the layout tests and the screenshots."""

from tests.screens.scenes import Scene, game_scene, stage


def at_a_table(players):
    players = players[:7]
    scene = game_scene("jungle-race", players, {})
    finished = scene("played", [stage(players, turn) for turn in range(3)]).file
    return [
        Scene(f"history-{view}", "history", {"view": view, "game": None}, finished, fits=False)
        for view in ("games", "statistics", "tonight", "players", "backup")
    ] + [
        Scene(f"history-game-{view}", "history", {"view": view}, finished, fits=False)
        for view in ("result", "replay", "share")
    ]
