// Draws the marks over the live picture, as the photo's are drawn: 20 units from rank to pip.
export function drawOverlay(canvas, seen, { roles, names }, mirrored) {
  const [width, height] = seen.size;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, width, height);
  const style = getComputedStyle(canvas);
  const nameOf = (read) => names[read] ?? read; // as the player has corrected it
  const discardLast = (read) => Number(roles[nameOf(read)]?.[0] === "discard");
  for (const read of Object.keys(seen.axes).sort((a, b) => discardLast(a) - discardLast(b))) {
    const card = nameOf(read);
    const [kind, badge] = roles[card] ?? (read in seen.so_far.doubts ? ["doubt", "?"] : ["plain", ""]);
    const axis = seen.axes[read].map((side, n) => (mirrored && n % 2 === 0 ? width - side : side));
    drawMark(pen, axis, style.getPropertyValue(`--${kind}`), badge, card);
  }
}

function drawMark(pen, [x0, y0, x1, y1], colour, badge, card) {
  const [tilt, scale] = [Math.atan2(x0 - x1, y1 - y0), Math.hypot(x1 - x0, y1 - y0) / 20];
  const isDiscard = badge.length > 1;
  pen.save();
  pen.translate(x0, y0);
  pen.rotate(tilt);
  pen.scale(scale, scale);
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, lineWidth: isDiscard ? 3 : 1.6 });
  pen.strokeRect(-9.5, -14, 19, 45);
  if (isDiscard) pen.fillRect(-2, -50, 4, 36);
  pen.translate(0, isDiscard ? -53 : -25);
  pen.rotate(-tilt);
  const name = card.slice(0, -1) + "♣♦♥♠"["CDHS".indexOf(card.at(-1))];
  const text = isDiscard ? `${badge} ${name}` : badge || name;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.font = `bold ${badge ? 14 : 10}px system-ui, sans-serif`;
  const half = Math.max(8, pen.measureText(text).width / 2 + (isDiscard ? 4 : 1));
  pen.fillRect(-half, -9, 2 * half, 18);
  pen.fillStyle = "#fff";
  pen.fillText(text, 0, 0);
  pen.restore();
}
