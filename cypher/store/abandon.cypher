MATCH (s:MirgraphState {id: 'state'})
SET s.lock = true REMOVE s.lock
WITH s WHERE s.token = $token AND s.next = $number AND s.next < s.end
SET s.end = s.next, s.failures = s.failures + (s.part + '\t' + $cause)
