// Into which communities do the diseases of an ICD-9 chapter fall?
// `share` is how much of the community they are. A section or a category works too.
// Topic: The disease map
// Needs: communities
MATCH (:ICD9Class {id: $chapter})<-[:PART_OF*0..2]-()<-[:CLASSIFIED_AS]-(d:Disease)
MATCH (d)-[:IN_COMMUNITY]->(c:Community) WHERE c.projection = $projection
WITH c, d ORDER BY COUNT { (d)<-[:ASSOCIATED_WITH]-() } DESC, d.name
WITH c, count(d) AS diseases, collect(d.name)[..3] AS examples
RETURN c.id AS community, diseases, toFloat(diseases) / c.size AS share, examples
ORDER BY diseases DESC, community LIMIT $top
