// A chunk staged on the current revision may still be committed, so it stays.
MATCH (s:MirgraphState {id: 'state'})
SET s.lock = true REMOVE s.lock
WITH s
MATCH (c:MirgraphChunk)
WHERE c.base < s.revision AND NOT (c.token = s.token AND s.next < s.end)
WITH c LIMIT 200
DELETE c
RETURN count(*) AS swept
