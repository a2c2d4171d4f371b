// Draws the figures that a screen carries as data. Plotly is fetched only once one is shown.
(() => {
  let loading;
  const load = () =>
    (loading ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), {
        src: raceCompanion.transport.plotly,
        onload: resolve,
        onerror: () => reject((loading = null)),
      });
      document.head.append(script);
    }));

  async function draw(plot) {
    // The words and figures around a chart are painted first.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    try {
      await load();
    } catch {
      return (plot.textContent = plot.dataset.failed);
    }
    if (!plot.isConnected) return sizes.unobserve(plot);
    if (!plot.clientWidth || !plot.clientHeight) return;
    const { data, layout } = JSON.parse(plot.dataset.figure);
    const style = getComputedStyle(plot);
    const line = style.getPropertyValue("--line");
    layout.font = { ...layout.font, color: style.color, family: style.fontFamily };
    for (const axis of [layout.xaxis, layout.yaxis]) Object.assign(axis, { gridcolor: line, zerolinecolor: line });
    const size = { width: plot.clientWidth, height: plot.clientHeight };
    Plotly.react(plot, data, { ...layout, ...size }, { staticPlot: true, displayModeBar: false });
  }

  const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => draw(target)));
  const seen = new WeakSet();
  const plots = () => document.querySelectorAll(".rc .plot");
  document.addEventListener("rc:paint", () => {
    for (const plot of plots()) {
      if (!seen.has(plot)) sizes.observe(plot);
      seen.add(plot);
    }
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plots().forEach(draw));
})();
