MATCH (:Disease {id: $disease})<-[p:PREDICTED_FOR]-() RETURN DISTINCT p.method AS name
UNION
MATCH (r:Run) WHERE $disease IS NULL AND r.method IN $methods RETURN DISTINCT r.method AS name
