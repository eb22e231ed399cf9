CALL () {
  WITH toLower(trim({{typed}})) AS typed
  MATCH (d:Disease)
  WITH d, typed, [[d.id], d.xrefs, d.common_names, [d.name], d.labels, d.synonyms, d.other_synonyms] AS tiers
  WITH d, head([tier IN range(0, 6) WHERE any(name IN tiers[tier] WHERE toLower(name) = typed)]) AS tier
  WHERE tier IS NOT NULL
  WITH tier, collect(d.id) AS ids ORDER BY tier LIMIT 1
  WITH ids WHERE size(ids) = 1
  RETURN ids[0] AS {{variable}}
}
