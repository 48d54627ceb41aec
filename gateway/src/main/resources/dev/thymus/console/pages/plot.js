// A small line plot.

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [460, 170, 44, 12, 10, 26];

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** `points` are `[x, y]`, by rising x. `rules` are `[y, label]` from the bottom to the top. */
export function plot(description, points, rules, unit) {
  const [first, last] = [points[0][0], points.at(-1)[0]];
  const [low, high] = [rules[0][0], rules.at(-1)[0]];
  const share = (y) => Math.min(1, Math.max(0, (y - low) / (high - low)));
  const across = (x) => LEFT + ((x - first) / (last - first || 1)) * (WIDTH - LEFT - RIGHT);
  const down = (y) => HEIGHT - BOTTOM - share(y) * (HEIGHT - TOP - BOTTOM);
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    ...rules.flatMap(([y, label]) => [
      svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: down(y), y2: down(y) }),
      text(LEFT - 6, down(y) + 4, "end", label),
    ]),
    svg("polyline", { points: points.map(([x, y]) => `${across(x)},${down(y)}`).join(" ") }),
    svg("circle", { cx: across(last), cy: down(points.at(-1)[1]), r: 3.5 }),
    text(LEFT, HEIGHT - 6, "start", first),
    text(WIDTH - RIGHT, HEIGHT - 6, "end", `${last} ${unit}`),
  );
}
