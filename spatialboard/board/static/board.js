// The address holds the whole view. Links, tabs and controls change it, then ask to see it.
const SCOPE = ["suite", "split"];
const address = () => new URLSearchParams(location.search);
let tabs = [];
let shownTab = null;

function go(next) {
  const now = address();
  // Gradio's own settings, such as __theme, travel along.
  for (const [name, value] of now) if (name.startsWith("__")) next.set(name, value);
  if (`${next}` === `${now}`) return;
  history.pushState(null, "", `?${next}`);
  trigger("submit");
}

function followLink(link) {
  const [query, anchor] = link.getAttribute("href").split("#");
  go(new URLSearchParams(query));
  if (anchor) document.getElementById(anchor).scrollIntoView({ behavior: "smooth" });
}

function openTab(tab) {
  if (!tabs.includes(tab) || tab === shownTab) return;
  const scope = [...address()].filter(([name]) => SCOPE.includes(name));
  go(new URLSearchParams([["tab", tab], ...scope]));
}

// Gradio's select event also fires when nobody chose a tab, so clicks are used instead.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    followLink(link);
  }
  openTab(event.target.closest(".tab-wrapper button")?.textContent.trim().toLowerCase());
}, true);
addEventListener("popstate", () => trigger("submit"));

window.board = {
  choose(name, value) {
    const next = address();
    if (value === null || next.get(name) === value) return;
    next.set(name, value);
    next.delete("page");
    next.delete("question");
    go(next);
  },
  begin(names) {
    tabs = names;
    const tab = tabs.find((name) => name === address().get("tab")) ?? tabs[0];
    if (tab !== shownTab) scrollTo(0, 0);
    shownTab = tab;
    document.body.classList.add("loading");
    return { __type__: "update", selected: tab };
  },
  finish() {
    document.body.classList.remove("loading");
  },
};
