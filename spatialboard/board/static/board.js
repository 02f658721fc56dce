// The address holds the whole view. Links and controls change it, then ask for it to be shown.
const SCOPE = ["suite", "split"];
const address = () => new URLSearchParams(location.search);
let shownTab = null;

function go(next) {
  const now = address();
  // Gradio's own settings, such as __theme, travel along.
  for (const [name, value] of now) if (name.startsWith("__")) next.set(name, value);
  if (`${next}` === `${now}`) return;
  history.pushState(null, "", `?${next}`);
  trigger("submit");
}

window.board = {
  begin(tabs) {
    document.body.classList.add("loading");
    const tab = tabs.find((name) => name === address().get("tab")) ?? tabs[0];
    if (tab !== shownTab) scrollTo(0, 0);
    shownTab = tab;
    return { __type__: "update", selected: tab };
  },
  finish() {
    document.body.classList.remove("loading");
  },
  choose(name, value) {
    const next = address();
    if (next.get(name) === value) return;
    next.set(name, value ?? "");
    next.delete("page");
    next.delete("question");
    go(next);
  },
  open(tab) {
    if (shownTab === null || tab === shownTab) return;
    go(new URLSearchParams([["tab", tab], ...[...address()].filter(([n]) => SCOPE.includes(n))]));
  },
};

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const [query, anchor] = link.getAttribute("href").split("#");
  go(new URLSearchParams(query));
  if (anchor) document.getElementById(anchor).scrollIntoView({ behavior: "smooth" });
});
addEventListener("popstate", () => trigger("submit"));
