MERGE (s:MirgraphState {id: 'state'})
ON CREATE SET s += {mirgraph: true, format: $format, revision: 0, next: 0, end: 0, failures: []}
