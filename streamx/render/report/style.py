"""The report's look. Orange is a block's score, and teal says that it is kept."""

STYLE = """
:root {
  color-scheme: light dark;
  --paper: light-dark(#fcfbf9, #16181b);
  --card: light-dark(#fff, #202328);
  --ink: light-dark(#1d2126, #e9e7e3);
  --faint: light-dark(#626a73, #a0a7b0);
  --line: light-dark(#dfddd8, #353a41);
  --kept: light-dark(#0b7a75, #43c6bb);
  --dropped: light-dark(#bfc3c8, #565c65);
  --heat: light-dark(#ffc178, #7a4410);
  --margin: max(1rem, (100% - 78rem) / 2);
}
* { box-sizing: border-box; margin: 0; }
body {
  background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
header, nav, main { padding: 1rem var(--margin); }
header { padding-block: 1.5rem 0.25rem; }
h1 { font-size: 1.6rem; line-height: 1.25; margin: 0.15rem 0; }
header p, small, #legend, #summary, dt { color: var(--faint); font-size: 0.82rem; }
header p:first-child { color: var(--kept); font-weight: 600; }

nav {
  position: sticky; top: 0; z-index: 1; padding-block: 0.75rem 0.5rem;
  background: var(--paper); border-bottom: 1px solid var(--line);
}
#controls, #legend { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4rem 1.5rem; }
#summary, #legend > :first-child { flex: 1 1 14rem; }
#strategies {
  display: flex; border: 1px solid var(--line); border-radius: 8px; overflow-x: auto;
  background: var(--card); white-space: nowrap;
}
#strategies label { display: grid; padding: 0.3rem 0.8rem; cursor: pointer; line-height: 1.25; }
#strategies label + label { border-left: 1px solid var(--line); }
#strategies input { position: absolute; opacity: 0; }
#strategies label:has(:checked) { background: var(--kept); color: var(--paper); }
#strategies label:has(:checked) small { color: inherit; }
#strategies label:has(:focus-visible) { outline: 2px solid var(--ink); outline-offset: -3px; }
input { accent-color: var(--kept); }
#plot { display: block; width: 100%; height: 72px; margin: 0.6rem 0 0.3rem; cursor: pointer; }
#kept-bars { fill: var(--kept); }
#dropped-bars { fill: var(--dropped); }
#cursor { fill: var(--ink); opacity: 0.4; }
#legend i { display: inline-block; width: 0.7rem; height: 0.7rem; background: var(--dropped); }
#legend .kept { background: var(--kept); }
#legend .scale {
  width: 5rem; outline: 1px solid var(--line);
  background: linear-gradient(to right, var(--paper), var(--heat));
}

main { display: grid; grid-template-columns: minmax(0, 1fr) 21rem; gap: 2rem; align-items: start; }
.block { display: flex; margin-bottom: 2px; scroll-margin-top: 12rem; }
.block::before {
  content: attr(data-score); flex: 0 0 2.6rem;
  color: var(--faint); font: 0.72rem/2.3 ui-monospace, monospace;
}
.block p {
  flex: 1; padding: 0.2rem 0.7rem; white-space: pre-wrap; border-left: 4px solid var(--kept);
  background: color-mix(in srgb, var(--heat) calc(var(--score, 0) * 55%), var(--paper));
}
.block:is(:hover, :focus) { outline: none; p { outline: 1px solid var(--ink); } }
.heading { font-weight: 700; }
.code { font: 0.82rem/1.5 ui-monospace, monospace; }
.block:not([data-state$="kept"]) p {
  border-left-color: var(--line); color: var(--faint); font-size: 0.82rem;
}
.block[data-state="partly kept"] p, .block[data-state="comment"] p { border-left-style: dotted; }
body:has(#kept-only:checked) .block:not([data-state$="kept"]) { display: none; }

aside, #counters { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
aside {
  position: sticky; top: 12rem; max-height: calc(100vh - 13rem); overflow: auto; padding: 1rem;
}
h2 { font-size: 1rem; }
aside dt { margin-top: 0.6rem; padding-top: 0.5rem; border-top: 1px solid var(--line); }
aside small { display: block; color: var(--kept); }
aside small::before { content: "from "; }
#counters {
  position: fixed; z-index: 2; width: 18rem; padding: 0.6rem 0.8rem; font-size: 0.82rem;
  box-shadow: 0 6px 24px #0003; pointer-events: none;
}
#counters dl { display: grid; grid-template-columns: 1fr auto; margin: 0.3rem 0; }
#counters dd { text-align: right; font-variant-numeric: tabular-nums; }
#counters p { color: var(--faint); }

@media (width < 56rem) {
  main { grid-template-columns: minmax(0, 1fr); }
  nav, aside { position: static; max-height: none; }
  #strategies label { padding-inline: 0.35rem; font-size: 0.75rem; }
  #strategies small { font-size: 0.7rem; }
}
"""
