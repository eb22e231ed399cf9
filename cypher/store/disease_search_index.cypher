CREATE FULLTEXT INDEX disease_names IF NOT EXISTS
FOR (d:Disease) ON EACH [d.name, d.labels, d.synonyms, d.common_names]
OPTIONS {indexConfig: {`fulltext.eventually_consistent`: true}}
