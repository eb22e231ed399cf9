CALL () {
  WITH toLower(trim({{typed}})) AS typed
  MATCH (c:ICD9Class) WHERE typed IN [toLower(c.code), toLower(c.id), toLower(c.name)]
  RETURN c.id AS {{variable}} ORDER BY c.level <> 'chapter' LIMIT 1
}
