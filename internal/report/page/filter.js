const form = document.getElementById(":filters");
const { verdict, source, text, shown } = form.elements;
const fold = (words) => words.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
const claims = [...document.querySelectorAll("article")];

function searchable(claim) {
  const copy = claim.cloneNode(true);
  // Links to other claims would match a search for those.
  copy.querySelectorAll("dl .chip, svg, .command, dt").forEach((element) => element.remove());
  return fold(copy.textContent);
}

let texts;

function filter() {
  const wanted = fold(text.value).trim();
  if (wanted) texts ??= claims.map(searchable);
  claims.forEach((claim, i) => {
    const hasVerdict = verdict.value === "unexpected" ? "unexpected" in claim.dataset : claim.dataset.verdict === verdict.value;
    claim.hidden = Boolean(
      (verdict.value && !hasVerdict) ||
      (source.value && claim.dataset.source !== source.value) ||
      (wanted && !texts[i].includes(wanted)));
  });
  shown.value = `${claims.filter((claim) => !claim.hidden).length} of ${claims.length} shown`;
}

// A link to a claim that is filtered out clears the filters.
function reveal(hash) {
  const claim = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (claim?.matches("article[hidden]")) {
    form.reset();
    filter();
    claim.scrollIntoView();
  }
}

form.hidden = false;
form.addEventListener("input", () => {
  filter();
  if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
});
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) reveal(link.getAttribute("href"));
});
window.addEventListener("hashchange", () => reveal(location.hash));
window.addEventListener("pageshow", filter);
filter();
