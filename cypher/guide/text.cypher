trim({{typed}})
