CALL () {
  WITH toLower(trim({{typed}})) AS typed
  MATCH (g:Gene) WHERE typed IN [toLower(g.name), toLower(g.id)]
  WITH collect(g.id) AS ids WHERE size(ids) = 1
  RETURN ids[0] AS {{variable}}
}
