// Which diseases have these words in a name or synonym?
// Topic: Look around
// Empty: Try fewer words. `mirgraph resolve NAME` also suggests spellings.
WITH [word IN split(replace(replace($text, '\\', ' '), '"', ' '), ' ') WHERE word <> ''] AS words, $text AS text
CALL (words, text) {
  // Inside a quoted word, backslashes and quotes are the only Lucene syntax.
  CALL db.index.fulltext.queryNodes('disease_names', reduce(search = '""', word IN words | search + ' +"' + word + '"'))
  YIELD node RETURN node AS d
  UNION
  MATCH (d:Disease {name: text}) RETURN d
}
WITH d, text, COUNT { (d)<-[:ASSOCIATED_WITH]-() } + COUNT { (d)<-[:IMPLICATED_IN]-() } AS evidence
ORDER BY toLower(d.name) = toLower(text) DESC, evidence DESC, d.name LIMIT $top
RETURN d.name AS disease, d.id AS id,
  COUNT { MATCH (d)<-[:ASSOCIATED_WITH]-(g) RETURN DISTINCT g } AS genes,
  COUNT { MATCH (d)<-[:IMPLICATED_IN]-(x) RETURN DISTINCT x } AS published
