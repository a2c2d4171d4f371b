// Hands a game's result to other apps: as a picture, or as text.
(() => {
  const app = window.raceCompanion;

  // It paints inside its shadow, where the page's repaints do not reach. A real <img> can also be
  // shared by pressing and holding it, where a browser has no share sheet to offer us.
  customElements.define(
    "rc-picture",
    class extends HTMLElement {
      static observedAttributes = ["data-result"];

      attributeChangedCallback() {
        this.made = null;
        // After the screen has been painted, so that a game's last tap does not wait for it.
        requestAnimationFrame(() => setTimeout(() => this.isConnected && this.file()));
      }

      file() {
        return (this.made ??= this.make(JSON.parse(this.dataset.result)));
      }

      async make(result) {
        await document.fonts.ready;
        const canvas = app.paintResult(result);
        const blob = await new Promise((done) => canvas.toBlob(done, "image/png"));
        const image = Object.assign(new Image(), { src: URL.createObjectURL(blob), alt: "" });
        image.style.cssText = "display:block;width:100%;height:100%;object-fit:contain";
        const shadow = this.shadowRoot ?? this.attachShadow({ mode: "open" });
        URL.revokeObjectURL(shadow.firstChild?.src);
        shadow.replaceChildren(image);
        return new File([blob], result.file, { type: "image/png" });
      }
    }
  );

  async function sendPicture(panel) {
    const picture = panel.querySelector("rc-picture");
    const files = [await picture.file()];
    if (navigator.canShare?.({ files })) {
      try {
        return await navigator.share({ files });
      } catch (error) {
        if (["AbortError", "InvalidStateError"].includes(error.name)) return;
      }
    }
    // From an iOS Home Screen, a download saves nothing or opens with no way back.
    if (navigator.standalone) return "hold";
    const href = picture.shadowRoot.firstChild.src;
    Object.assign(document.createElement("a"), { href, download: files[0].name }).click();
    return "saved";
  }

  // The newer clipboard API is missing on a plain http:// address, which is what a tablet opens.
  function copyText(panel) {
    const text = panel.querySelector(".chat");
    getSelection().selectAllChildren(text);
    if (!document.execCommand("copy")) return "selected";
    getSelection().removeAllRanges();
    return "copied";
  }

  document.addEventListener("click", async (event) => {
    const button = event.target.closest?.("[data-share]");
    if (!button) return;
    const panel = button.closest(".share");
    const said = await (button.dataset.share === "picture" ? sendPicture : copyText)(panel);
    const outcome = panel.querySelector(".outcome");
    outcome.textContent = outcome.dataset[said] ?? "";
  });
})();
