// What are a disease's parents, subtypes and ICD-9 class?
// Topic: A disease
MATCH graph = (d:Disease {id: $disease})-[r:IS_A|CLASSIFIED_AS]-(x)
WITH x, graph, CASE WHEN x:ICD9Class THEN 'ICD-9 class (' + coalesce(r.basis, 'yours') + ')'
  WHEN startNode(r) = d THEN 'parent' ELSE 'subtype' END AS relation
RETURN relation, x.name AS name, x.id AS id, collect(graph)[0] AS graph
ORDER BY relation, name LIMIT $top
