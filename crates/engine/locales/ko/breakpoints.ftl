## Breakpoints

stop-line = { $place } 줄
stop-function = { $function } 호출
stop-field = { $field }의 모든 변경
stop-field-of = { $life }의 { $field } 변경
stop-life = { $life }의 모든 이벤트
stop-slot = 슬롯 { $slot }의 모든 이벤트
stop-finding = 발견된 문제
