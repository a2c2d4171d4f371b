// Shows the HTML that the server draws, and gets every tap to the server once and in order.
(() => {
  const PULSE_MS = 600;
  const SLOW_MS = 2500;
  const DOUBLE_TAP_MS = 350;

  let root, send, shown, resendTimer, wakeLock, lastOnce, opener;
  let queue = []; // Taps that the server has not confirmed yet.
  let count = 0;
  let inFlight = 0;
  let reachable = true;
  let pulsesCutOff = 0;

  function show({ data: bytes, parentElement, setTriggerValue }) {
    const data = JSON.parse(new TextDecoder().decode(bytes));
    send = (batch) => setTriggerValue("taps", batch);
    if (!root) root = makeRoot();
    if (root.parentNode !== parentElement) parentElement.append(root);
    if (data.leave) return leaveFor(data.leave);
    const before = shown;
    if (before && before.device !== data.device) startAgain(before, data);
    else if (before && data.handled < before.handled) return;
    shown = data;

    const typed = queue.find((tap) => tap.number === data.refused && tap.cleared);
    queue = queue.filter((tap) => tap.number > data.handled);
    if (before?.html !== data.html) paint(data.html);
    if (typed) putBack(typed);
    if (before && before.place !== data.place) root.closest("section")?.scrollTo(0, 0);
    if (data.handled >= inFlight) {
      inFlight = 0;
      clearTimeout(resendTimer);
      flush();
    }
    showStatus();
    keepAwake();
  }

  // Streamlit follows the browser's history, so this changes page with no reload.
  function leaveFor(link) {
    if (link === location.pathname + location.search) return;
    history.pushState({}, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  // A restarted server knows nothing of our taps. They are safe to send again only if nothing
  // at all was saved since we last heard from it.
  function startAgain(before, data) {
    inFlight = 0;
    if (before.pulse === data.pulse) return;
    if (queue.some((tap) => tap.key)) say("The connection dropped. Check that your last tap counted.");
    queue = [];
  }

  function enqueue(tap) {
    queue.push({ ...tap, number: ++count, seen: shown.revision, at: Date.now() });
    if (!inFlight) flush();
    showStatus();
  }

  function flush(wait = 3000) {
    if (!queue.length) return;
    inFlight = queue.at(-1).number;
    send({ device: shown.device, taps: queue });
    clearTimeout(resendTimer);
    resendTimer = setTimeout(() => flush(Math.min(wait * 2, 24000)), wait);
  }

  function makeRoot() {
    const element = document.createElement("main");
    element.className = "rc";
    element.addEventListener("click", onClick);
    element.addEventListener("submit", onSubmit);
    // Streamlit takes some letters as shortcuts of its own.
    element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") element.querySelector(".overlay .close")?.click();
      event.stopPropagation();
    });
    return element;
  }

  function onClick(event) {
    const button = event.target.closest("button[data-tap]");
    if (!button) {
      if (event.target.matches(".overlay")) event.target.querySelector(".close").click();
      return;
    }
    // The second half of a double tap would land on whatever has replaced the button.
    if (lastOnce && event.detail && event.timeStamp - lastOnce.timeStamp < DOUBLE_TAP_MS) {
      const apart = Math.hypot(event.clientX - lastOnce.clientX, event.clientY - lastOnce.clientY);
      if (apart < 16) return say("That was a double tap: it counted once.");
    }
    lastOnce = button.hasAttribute("data-once") ? event : null;
    enqueue({ key: button.dataset.tap });
  }

  function onSubmit(event) {
    event.preventDefault();
    const form = event.target;
    const entries = [...new FormData(form)].map(([name, text]) => [name, text.toWellFormed?.() ?? text]);
    const cleared = form.hasAttribute("data-clear");
    enqueue({ key: form.dataset.tap, fields: Object.fromEntries(entries), cleared });
    if (cleared) form.reset();
  }

  function putBack(tap) {
    const form = [...root.querySelectorAll("form")].find((each) => each.dataset.tap === tap.key);
    for (const [name, text] of Object.entries(tap.fields)) {
      const box = form?.elements.namedItem(name);
      if (box && !box.value) box.value = text;
    }
  }

  function paint(html) {
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    const wasOpen = root.querySelector(".overlay");
    const focused = document.activeElement;
    morph(root, wanted.content);
    const open = root.querySelector(".overlay");
    for (const part of root.children) part.inert = !!open && !part.matches(".overlay, .notices");
    if (open && !wasOpen) {
      opener = focused;
      open.querySelector(".close").focus({ preventScroll: true });
    } else if (wasOpen && !open) opener?.focus({ preventScroll: true });
  }

  // Changing the page in place keeps focus, typed text, open folds and a finger's target.
  function morph(parent, wanted) {
    let next = parent.firstChild;
    for (const node of [...wanted.childNodes]) {
      let match = next;
      while (match && identity(match) !== identity(node)) match = match.nextSibling;
      if (!match) {
        parent.insertBefore(node, next);
        continue;
      }
      while (next !== match) next = remove(next);
      next = match.nextSibling;
      if (match.isEqualNode(node)) continue;
      if (node.nodeType !== Node.ELEMENT_NODE) match.nodeValue = node.nodeValue;
      else update(match, node);
    }
    while (next) next = remove(next);
  }

  function update(element, wanted) {
    const newValue = element.getAttribute("value") !== wanted.getAttribute("value");
    for (const name of element.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && name !== "open") element.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (element.getAttribute(name) !== value) element.setAttribute(name, value);
    }
    if (newValue && element !== document.activeElement) element.value = wanted.value;
    morph(element, wanted);
  }

  function identity(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const key = node.dataset.key ?? node.dataset.tap?.replace(/@\d+$/, "");
    return `${node.nodeName} ${key ?? node.classList[0]}`;
  }

  function remove(node) {
    const after = node.nextSibling;
    node.remove();
    return after;
  }

  function banner(id, text) {
    let element = document.getElementById(id);
    if (!text) return element?.remove();
    if (!element) {
      element = Object.assign(document.createElement("div"), { id, className: "rc-status" });
      element.setAttribute("role", "alert");
      document.body.append(element);
    }
    if (element.textContent !== text) element.textContent = text;
  }

  function say(text) {
    banner("rc-said", text);
    clearTimeout(say.timer);
    say.timer = setTimeout(() => banner("rc-said"), 5000);
  }

  // Streamlit freezes the page while its own connection is down.
  function cutOff() {
    return root.closest("[inert]") !== null;
  }

  function showStatus() {
    const waiting = queue.filter((tap) => tap.key);
    const slow = waiting.length && Date.now() - waiting[0].at > SLOW_MS;
    const unsaved = waiting.length ? " Your last tap is not saved yet." : "";
    const lost = `Can't reach the computer that runs Race Companion. Trying again…${unsaved}`;
    banner("rc-link", reachable && !cutOff() ? slow && `Waiting for the computer…${unsaved}` : lost);
    root.setAttribute("aria-busy", waiting.length > 0);
  }

  async function pulse() {
    const asked = shown;
    try {
      const address = `/_pulse?game=${encodeURIComponent(asked.game)}`;
      const reply = await fetch(address, { signal: AbortSignal.timeout?.(5000) });
      if (reply.status === 403) return location.reload(); // The join code has changed.
      const stale = (await reply.text()) !== shown.pulse;
      if (!reachable) flush();
      if (stale && asked === shown && !queue.length) enqueue({ key: "" });
      reachable = true;
      // Streamlit waits longer between tries the longer it has been down. A reload is quicker.
      pulsesCutOff = cutOff() && !queue.some((tap) => tap.key) ? pulsesCutOff + 1 : 0;
      if (pulsesCutOff === 5) location.reload();
    } catch {
      reachable = false;
    }
    showStatus();
  }

  async function watch() {
    if (shown && !document.hidden) await pulse();
    setTimeout(watch, PULSE_MS);
  }

  function keepAwake() {
    if (!navigator.wakeLock) return document.documentElement.classList.add("may-sleep");
    const wanted = shown?.awake && !document.hidden;
    if (wanted && !wakeLock) {
      wakeLock = navigator.wakeLock.request("screen").catch(() => {
        document.documentElement.classList.add("may-sleep");
      });
    } else if (!wanted && wakeLock) {
      wakeLock.then((lock) => lock?.release());
      wakeLock = null;
    }
  }

  document.addEventListener("visibilitychange", keepAwake);
  watch();
  window.raceCompanion = { show };
})();
