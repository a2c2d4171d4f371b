"""What the site's own scripts say. They run before Python does, so the build words them."""

from companion.core import language
from companion.core.text import Text

_WORDS = {
    "noScript": Text("Race Companion needs JavaScript to be switched on."),
    "opening": Text("Opening…"),
    "fetching": Text("Getting everything it needs to work offline…"),
    "working": Text("Working…"),
    "tooOld": Text("This browser is too old"),
    "tooOldAdvice": Text("Update this device or its browser, or use another one."),
    "insecure": Text("This address is not secure"),
    "insecureAdvice": Text(
        "A browser keeps an app for offline use only from an address that starts with https://, "
        "or from localhost."
    ),
    "notLoaded": Text("Race Companion could not be loaded"),
    "notLoadedAdvice": Text("Check the connection, then try again."),
    "tryAgain": Text("Try again"),
    "elsewhere": Text("Race Companion is open elsewhere"),
    "elsewhereAdvice": Text("Close the other tab or window, and this one will carry on."),
    "useHere": Text("Use it here instead"),
    "stopped": Text("Race Companion has stopped"),
    "stoppedAdvice": Text("Every tap that was shown is saved."),
    "damaged": Text("The games in this browser are damaged"),
    "damagedAdvice": Text(
        "They have been left untouched. Save a copy, in case someone can mend it. "
        "Then start again, and import your latest backup."
    ),
    "saveCopy": Text("Save a copy"),
    "startAgain": Text("Start again"),
    "eraseQuestion": Text("Erase the damaged games from this browser? This cannot be undone."),
    "erase": Text("Yes, erase them"),
    "newVersion": Text("A new version is ready."),
    "update": Text("Update now"),
    "notSaving": Text("Saving is not working."),
    "stuck": Text("This is taking a long time."),
    "reload": Text("Reload"),
    "fileReady": Text("The file is ready."),
    "saveOrShare": Text("Save or share"),
    "fileNotSaved": Text("The file was not saved."),
    "cannotSave": Text("The file was not saved: this device cannot share files of this kind."),
    "fileNotMade": Text("Nothing was downloaded: the file could not be made."),
    "downloadInstead": Text("Download it instead"),
    "downloadRest": Text("Download all the rest"),
    "sheet": Text("Score sheet"),
    "print": Text("Print"),
    "close": Text("Close"),
}


def by_language() -> dict[str, dict[str, str]]:
    words = {}
    for code in language.available():
        with language.speaking(code):
            words[code] = {name: str(text) for name, text in _WORDS.items()}
    return words
