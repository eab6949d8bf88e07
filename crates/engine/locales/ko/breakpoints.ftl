## Breakpoints

stop-line = { $place } 줄
stop-function = { $function } 호출
stop-field = { $field }의 모든 변경
stop-field-of = { $life }의 { $field } 변경
stop-life = { $life }의 모든 이벤트
stop-slot = 슬롯 { $slot }의 모든 이벤트
stop-finding = 발견된 문제
stop-more = { $count }개가 더 있습니다. 입력해서 목록을 좁히십시오.
stop-no-match = 이 기록에는 { $typed }에 맞는 필드, 함수, 줄이 없습니다.
stop-no-event = { $place }에서는 기록된 이벤트가 없어 멈출 수 없습니다. 이벤트가 있는 가장 가까운 줄은 다음과 같습니다.
