CALL () {
  WITH toLower(trim({{typed}})) AS typed
  MATCH (x:MiRNA|Hairpin) WHERE toLower(x.name) IN [typed, 'hsa-' + typed] OR toLower(x.accession) = typed
  MATCH (x)-[:PRODUCES*0..1]->(m:MiRNA)
  RETURN collect(DISTINCT m.id) AS {{variable}}
}
