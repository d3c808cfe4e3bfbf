// The site spells in British, and the reference leaves "dt." off its names. A reader may do neither.
document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const SPELLINGS = [
    [/(neighb|col|behavi|fav)or/, "$1our"],
    [/([iy])z(e|ing|ation)/, "$1s$2"],
    [/\b(cent|(?:kilo)?met)er(s?)\b/, "$1re$2"],
    [/label(ed|ing)/, "labell$1"],
    [/gray/, "grey"],
  ];

  function respelt(word) {
    const british = SPELLINGS.reduce((sofar, rule) => sofar.replace(...rule), word);
    const stem = new Stemmer().stemWord(british);
    return stem in Search._index.terms || stem in Search._index.titleterms ? british : word;
  }

  // An excerpt comes from the article, and not from the menus around it.
  const htmlToText = Search.htmlToText;
  Search.htmlToText = (html, anchor) =>
    htmlToText(html.replace(' role="main"', "").replace("<article", '<article role="main"'), anchor);

  const query = Search.query;
  Search.query = (asked) => {
    const words = asked.toLowerCase().replace(/\b(dt|dbscan_tutorial)\./g, "");
    // A name in code leads to the reference first, and a plain word to the lesson that teaches it.
    Scorer.objNameMatch = /\w[._]|\(/.test(asked) ? 100 : 0;
    Scorer.objPartialMatch = -5;
    query(words.replace(/\w+/g, respelt));
  };
});
