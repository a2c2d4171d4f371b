// Paints a result on a canvas. Names are only ever passed to fillText, so they stay text.
(window.raceCompanion ??= {}).paintResult = (result) => {
  const { width: WIDTH, height: HEIGHT, floor, row } = result.size;
  const [MARGIN, CREAM, GOLD] = [60, "#fff8e6", "#ffd24a"];
  const STEPS = { 1: [220, GOLD], 2: [170, "#d5dce2"], 3: [135, "#e8b083"] };
  const [GLOW, SHADE, GROUND] = result.cars ? ["#565c66", "#22262c", "#16181c"] : ["#2b8f65", "#0e3d2c", "#0a2c20"];
  const FONT = '"Source Sans", system-ui, sans-serif';
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = canvas.getContext("2d");

  const font = (size, weight) => (pen.font = `${weight} ${size}px ${FONT}`);
  const wide = (text) => pen.measureText(text).width;

  // The largest size at which the words fit, on no more lines than allowed.
  function fit(text, room, size, most, weight) {
    for (; ; size -= 2) {
      font(size, weight);
      const lines = [];
      for (const word of text.split(/(?<=[ -])/)) {
        const longer = lines.at(-1) + word;
        if (lines.length && (wide(longer) <= room || lines.length === most)) lines[lines.length - 1] = longer;
        else lines.push(word);
      }
      if (size <= 20 || lines.every((line) => wide(line) <= room))
        return { lines: lines.map((line) => line.trim()), size };
    }
  }

  // Centred on y. Whatever is still too wide at the smallest size is squeezed, never cut.
  function write(text, x, y, room, size, { colour = CREAM, most = 1, weight = 800, align = "center" } = {}) {
    const fitted = fit(text, room, size, most, weight);
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
    fitted.lines.forEach((line, n) => {
      pen.fillText(line, x, y + (n - (fitted.lines.length - 1) / 2) * fitted.size * 1.1, room);
    });
  }

  function box(x, y, width, height, radii, colour) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, width, height, radii);
    pen.fill();
  }

  function shape(path, fill, stroke, thickness) {
    Object.assign(pen, {
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: thickness,
      lineJoin: "round",
      lineCap: "round",
    });
    if (fill !== "none") pen.fill(new Path2D(path));
    if (stroke) pen.stroke(new Path2D(path));
  }

  // Each stands on `ground`, and gives back the height of its top.
  function face(player, x, ground, width) {
    const [r, y] = [width / 2, ground - width / 2];
    const disc = `M${x - r} ${y}a${r} ${r} 0 1 0 ${width} 0a${r} ${r} 0 1 0 ${-width} 0z`;
    shape(disc, player.paint);
    shape(disc, "#fffb", player.colour, width / 28);
    write(player.animal, x, y + width * 0.04, width, Math.round(width * 0.62), { weight: 400 });
    return ground - width;
  }

  function car(player, x, ground, width) {
    const scale = width / 198;
    pen.save();
    pen.transform(scale, 0, 0, scale, x + 49 * scale, ground - 40 * scale);
    for (const part of player.car) shape(...part);
    pen.transform(1.7, 0, 0, 1.7, -86, 0);
    shape(player.outline, player.ink);
    pen.restore();
    return ground - 80 * scale;
  }

  function backdrop() {
    const glow = pen.createRadialGradient(WIDTH / 2, floor - 330, 40, WIDTH / 2, floor - 330, 800);
    glow.addColorStop(0, GLOW);
    glow.addColorStop(1, SHADE);
    box(0, 0, WIDTH, HEIGHT, 0, glow);
    for (let x = 0; x < WIDTH / 27; x++) {
      for (const y of [0, 1]) box(x * 27, y * 27, 27, 27, 0, (x + y) % 2 ? "#14201a" : CREAM);
    }
    const paints = [GOLD, CREAM, ...result.steps.flatMap((step) => step.players.map((p) => p.paint))];
    for (let n = 0; n < 60; n++) {
      pen.save();
      pen.globalAlpha = 0.3;
      pen.translate(((n * 0.7549) % 1) * WIDTH, 80 + ((n * 0.5698) % 1) * (floor - 200));
      pen.rotate(n);
      box(-10, -4, 20, 8, 3, paints[n % paints.length]);
      pen.restore();
    }
    box(0, floor, WIDTH, HEIGHT - floor, 0, GROUND);
  }

  function podium() {
    const everyone = result.steps.flatMap((step) => step.players).length;
    const each = Math.min(everyone === 1 ? 560 : 380, (WIDTH - 2 * MARGIN) / everyone);
    let left = (WIDTH - each * everyone) / 2;
    for (const { rank, note, players } of result.steps) {
      const [height, colour] = STEPS[rank];
      const [width, top] = [each * players.length, floor - height];
      box(left + 4, top, width - 8, height, [22, 22, 0, 0], colour);
      const middle = [left + width / 2, top + height / 2];
      write(`${rank}`, middle[0], middle[1] - (note ? 22 : -6), width, height * 0.5, { colour: "#2a2410" });
      write(note, middle[0], floor - 36, width - 30, 38, { colour: "#2a2410", weight: 600 });
      players.forEach((player, n) => {
        const [x, size] = [left + each * (n + 0.5), Math.min(each * 0.8, rank === 1 ? 220 : 170)];
        const above = result.cars
          ? face(player, x, car(player, x, top - 4, size * 1.2) - 6, size * 0.55)
          : face(player, x, top - 6, size);
        const { lines, size: type } = fit(player.name, each - 20, 56, 2, 800);
        write(player.name, x, above - 8 - lines.length * type * 0.55, each - 20, 56, { most: 2 });
      });
      left += width;
    }
  }

  function others(top) {
    const across = result.others.length > 1 ? 2 : 1;
    const width = across > 1 ? (WIDTH - 2 * MARGIN) / 2 : 600;
    result.others.forEach((player, n) => {
      const alone = n === result.others.length - 1 && n % across === 0;
      const left = alone ? (WIDTH - width) / 2 : MARGIN + (n % across) * width;
      const y = top + Math.floor(n / across) * row;
      box(left + 6, y, width - 12, 92, 20, "#ffffff18");
      if (result.cars) car(player, left + 72, y + 68, 108);
      else face(player, left + 72, y + 83, 74);
      const [x, room] = [left + 136, width - 160];
      write(player.name, x, y + (player.note ? 32 : 47), room, 36, { align: "left" });
      write(player.note, x, y + 68, room, 26, { align: "left", weight: 500 });
    });
  }

  const room = WIDTH - 2 * MARGIN;
  backdrop();
  write(result.title, WIDTH / 2, 118, room, 48, { weight: 600 });
  write(result.headline, WIDTH / 2, 250, room, result.headline.length > 18 ? 80 : 120, { colour: GOLD, most: 2 });
  podium();
  others(floor + 30);
  const foot = result.others.length ? HEIGHT - 72 : floor + 72;
  write(result.occasion, WIDTH / 2, foot, room, 34, { weight: 500 });
  write("Race Companion", WIDTH / 2, foot + 44, room, 24, { weight: 600, colour: "#fff9" });
  return canvas;
};
