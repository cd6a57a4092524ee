"""The report's behaviour. It sets text and attributes only, never markup."""

SCRIPT = """
const byId = (id) => document.getElementById(id);
const { blocks, views } = JSON.parse(byId("data").textContent);
const rows = document.querySelectorAll(".block");
const [plot, cursor, counters] = ["plot", "cursor", "counters"].map(byId);
const heights = blocks.map((block) => Math.log1p(Math.max(block.composite_density, 0)));
const tallest = heights.reduce((a, b) => Math.max(a, b), 1);
const barWidth = blocks.length > 400 ? 1 : 0.8;
let view;

const isKept = (index) => view.states[index].endsWith("kept");

function show(strategy) {
  view = views[strategy];
  const bars = { kept: [], dropped: [] };
  rows.forEach((row, index) => {
    const score = view.scores[index];
    row.dataset.state = view.states[index];
    row.dataset.score = score.toFixed(2);
    row.style.setProperty("--score", score);
    const height = (2 + (98 * heights[index]) / tallest).toFixed(1);
    bars[isKept(index) ? "kept" : "dropped"].push(`M${index} 100v-${height}h${barWidth}V100z`);
  });
  for (const [state, path] of Object.entries(bars)) {
    byId(`${state}-bars`).setAttribute("d", path.join(""));
  }
  byId("measure").textContent = view.measure;
  byId("summary").textContent = [
    `${bars.kept.length} of ${blocks.length} blocks kept`,
    view.strategy !== strategy && `by ${view.strategy}`,
    view.page_type,
    view.confidence !== null && `confidence ${view.confidence.toFixed(2)}`,
  ].filter(Boolean).join(" · ");
}

function line(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function describe(index, x, y, withText) {
  const { path, flags, ...numbers } = blocks[index];
  const list = document.createElement("dl");
  for (const [name, value] of Object.entries({ [view.measure]: view.scores[index], ...numbers })) {
    list.append(line("dt", name.replace("_", " ")), line("dd", value));
  }
  counters.replaceChildren(
    line("b", `Block ${index + 1}: ${view.states[index]}`),
    line("p", withText ? rows[index].textContent.slice(0, 120) : ""),
    list,
    line("code", path),
    line("p", flags.join(", ")),
  );
  counters.hidden = false;
  const { width, height } = counters.getBoundingClientRect();
  counters.style.left = `${Math.max(8, Math.min(x + 16, innerWidth - width - 24))}px`;
  counters.style.top = `${Math.max(8, y + height + 24 > innerHeight ? y - height - 16 : y + 16)}px`;
  cursor.setAttribute("x", index);
  cursor.setAttribute("width", barWidth);
}

function forget() {
  counters.hidden = true;
  cursor.setAttribute("width", 0);
}

function barAt(event) {
  const { left, width } = plot.getBoundingClientRect();
  const index = Math.floor(((event.clientX - left) / width) * blocks.length);
  return Math.max(0, Math.min(index, blocks.length - 1));
}

byId("text").addEventListener("pointermove", (event) => {
  const row = event.target.closest(".block");
  if (row) describe(Number(row.dataset.index), event.clientX, event.clientY);
});
byId("text").addEventListener("focusin", ({ target }) => {
  const { left, bottom } = target.getBoundingClientRect();
  describe(Number(target.dataset.index), left + 48, Math.min(bottom, innerHeight) - 12);
});
byId("text").addEventListener("focusout", forget);
byId("text").addEventListener("pointerleave", forget);
if (blocks.length) {
  plot.setAttribute("viewBox", `0 0 ${blocks.length} 100`);
  plot.addEventListener("pointermove", (event) => {
    describe(barAt(event), event.clientX, event.clientY, true);
  });
  plot.addEventListener("pointerleave", forget);
  plot.addEventListener("click", (event) => {
    const row = rows[barAt(event)];
    row.scrollIntoView({ block: "center" });
    row.focus({ preventScroll: true });
  });
}
byId("strategies").addEventListener("change", (event) => show(event.target.value));
show(document.querySelector("#strategies :checked").value);
"""
