## Breakpoints

stop-line = the line { $place }
stop-function = a call of { $function }
stop-field = any change of { $field }
stop-field-of = a change of { $field } of { $life }
stop-life = any event of { $life }
stop-slot = any event in slot { $slot }
stop-finding = a finding
