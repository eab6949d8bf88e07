## Breakpoints

stop-line = the line { $place }
stop-function = a call of { $function }
stop-field = any change of { $field }
stop-field-of = a change of { $field } of { $life }
stop-life = any event of { $life }
stop-slot = any event in slot { $slot }
stop-finding = a finding
stop-more = { $count } more. Type to narrow the list.
stop-no-match = No field, function or line of this recording matches { $typed }.
stop-no-event = No event was recorded at { $place }, so nothing stops there. These are the nearest lines that have one.
