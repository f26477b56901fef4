
const form = document.getElementById(":filters");
const { verdict, source, text, clear, shown } = form.elements;
const fields = [verdict, source, text];
const claims = [...document.querySelectorAll("article")];
let indices;

function filter() {
  const found = text.value.trim() && search((indices ??= claims.map(indexOf)), text.value);
  claims.forEach((claim, i) => {
    const hasVerdict = verdict.value === "unexpected" ? "unexpected" in claim.dataset : claim.dataset.verdict === verdict.value;
    claim.hidden = Boolean((verdict.value && !hasVerdict) || (source.value && claim.dataset.source !== source.value) || (found && !found[i]));
  });
  shown.value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} shown`;
  clear.disabled = fields.every((field) => !field.value);
}

function setFilters(values = []) {
  fields.forEach((field, i) => (field.value = values[i] ?? ""));
  filter();
}

// A browser restores a place by its distance from the top, which filters and claims that are not yet laid out change.
// So each entry of the history keeps its filters, and the element that was at the top of the window.
const landmarks = [...document.querySelectorAll("header, section > h2, .rows > li, .whole, article")];

function remember() {
  const place = landmarks.findIndex((element) => !element.hidden && element.getBoundingClientRect().bottom > form.offsetHeight + 1);
  history.replaceState({ filters: fields.map((field) => field.value), place, top: landmarks[place]?.getBoundingClientRect().top }, "");
}

function restore() {
  if (!history.state) return reveal(location.hash);
  const { filters, place, top } = history.state;
  setFilters(filters);
  if (!landmarks[place]) return;
  landmarks[place].style.contentVisibility = "visible";
  // Scrolling lays out the claims that come into view, which moves them again.
  const settle = (tries) => {
    const drift = landmarks[place].getBoundingClientRect().top - top;
    if (Math.abs(drift) > 1) scrollBy(0, drift);
    if (tries > 0) requestAnimationFrame(() => settle(tries - 1));
  };
  settle(3);
  document.fonts.ready.then(() => settle(1));
}

// A link to a claim that is filtered out clears the filters.
function reveal(hash) {
  const claim = claims.find(({ id }) => id === decodeURIComponent(hash.slice(1)));
  if (claim?.hidden) {
    setFilters();
    claim.scrollIntoView();
  }
}

function refilter() {
  filter();
  if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
  remember();
}

history.scrollRestoration = "manual";
form.hidden = false;
form.addEventListener("input", refilter);
form.addEventListener("submit", (event) => event.preventDefault());
clear.addEventListener("click", () => {
  setFilters();
  refilter();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link) return;
  remember();
  reveal(link.getAttribute("href"));
});
let scrolling;
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(remember, 100);
});
addEventListener("beforeunload", remember);
addEventListener("popstate", restore);
addEventListener("pageshow", restore);

// Paper has nothing to click on.
let closed = [];
addEventListener("beforeprint", () => {
  closed = [...document.querySelectorAll("details:not([open])")];
  closed.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)));
filter();
