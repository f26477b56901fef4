// A text is searched by its words, and by the numbered places that it cites: "lemma 6", "eq 79".

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\p{Pd}−]/gu, "-");
const wordsOf = (text) => text.match(/\p{L}+|\d+(?:\.\d+)*|[^\p{L}\d\s\p{P}]/gu) ?? [];

const kinds = {
  eq: "eq|eqn|equation", lemma: "lemma|lem", theorem: "theorem|thm", proposition: "proposition|prop", corollary: "corollary|corollarie|cor",
  assumption: "assumption", section: "section|sec", step: "step", remark: "remark", table: "table", figure: "figure|fig",
};
const numeral = String.raw`(?:[a-z]\.)?\d+(?:\.\d+)*`;
const citation = new RegExp(String.raw`\b(${Object.values(kinds).join("|")})s?[\s.-]*\(?(${numeral}(?:\)?(?:-|, | and )\(?${numeral})*)\)?|(?<![\p{L}\d])\((${numeral})\)`, "gu");

// placesIn returns those that a folded text cites, with ranges written out, and the text without them.
function placesIn(text) {
  const places = [];
  const rest = text.replace(citation, (_, word = "eq", numbers, bracketed) => {
    const kind = Object.keys(kinds).find((name) => kinds[name].split("|").includes(word));
    for (const range of (numbers ?? bracketed).replace(/[()]/g, "").split(/, | and /)) {
      const ends = range.split("-");
      places.push(...ends.map((end) => `${kind} ${end}`));
      for (let n = Number(ends[0]) + 1; n < Number(ends[1]) && n < Number(ends[0]) + 100; n++) places.push(`${kind} ${n}`);
    }
    return " ";
  });
  return { places, rest };
}

function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  // Links to other claims would match a search for those.
  if (!node.matches || node.matches("a.chip, span.unchecked, .steps, svg, .command, dt, summary, .key")) return " ";
  return ` ${[...node.childNodes].map(textOf).join("")} `;
}

function indexOf(claim) {
  const own = fold(`${claim.dataset.place}; ${claim.id}`);
  const text = fold(textOf(claim));
  return { own: placesIn(own).places, cited: placesIn(text).places, words: [...new Set(wordsOf(`${own} ${text}`))] };
}

// search says which of some indices match a query. A place means the claims that stand there, or else those that cite it.
function search(indices, query) {
  const { places, rest } = placesIn(fold(query));
  const hasWord = (index, word) => index.words.some((other) => (/^\d/.test(word) ? other === word : other.startsWith(word)));
  const withWords = indices.map((index) => wordsOf(rest).every((word) => hasWord(index, word)));
  const among = (lists) => indices.map((index, i) => withWords[i] && places.every((place) => lists(index).includes(place)));
  const standing = among((index) => index.own);
  return standing.includes(true) ? standing : among((index) => [...index.own, ...index.cited]);
}
