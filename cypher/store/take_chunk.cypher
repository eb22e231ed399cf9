MATCH (s:MirgraphState {id: 'state'})
SET s.lock = true REMOVE s.lock
WITH s WHERE s.next < s.end
OPTIONAL MATCH (c:MirgraphChunk {id: s.token + '/' + toString(s.next)})
WITH s, c, s.next AS number, c.kind AS kind, c.data AS data
SET s.next = number + 1
DELETE c
RETURN s.token AS token, number, kind, data
