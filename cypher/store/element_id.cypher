WITH $id AS id
RETURN elementId(
{{finder}}
) AS key
