// Which published miRNAs do two diseases share?
// Those published for the fewest diseases come first, since they say the most.
// Topic: Two diseases
MATCH (a:Disease {id: $disease}), (b:Disease {id: $other})
MATCH first = (a)<-[:IMPLICATED_IN]-()-[:PRODUCES*0..1]->(m:MiRNA)
WITH b, m, collect(first)[0] AS first
MATCH second = (m)<-[:PRODUCES*0..1]-()-[:IMPLICATED_IN]->(b)
WITH m, first, collect(second)[0] AS second
RETURN m.name AS mirna,
  COUNT { MATCH (m)<-[:PRODUCES*0..1]-()-[:IMPLICATED_IN]->(d) RETURN DISTINCT d } AS diseases,
  [first, second] AS graph
ORDER BY diseases, mirna LIMIT $top
