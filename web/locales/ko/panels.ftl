life-generation = { $label } · { $generation }세대
find = 찾기
find-placeholder = 이름표 또는 id
find-help = 이 실행의 모든 생애를 찾습니다. 끝난 생애도 찾습니다. 이름을 입력하거나 E0, 3v1 같은 id를 붙여 넣으십시오.
find-nothing = 그런 이름표나 id를 가진 생애가 없습니다.
find-looking = 찾는 중…
find-all = 생애 { $count }개. 이 단계에 가까운 순서입니다.
find-some = 생애 { $count }개 중 { $shown }개. 이 단계에 가까운 순서입니다.
find-slot = 슬롯 { $slot }
find-id = id { $slot }
find-id-in = { $space }의 id { $slot }
find-slot-in = { $space }의 슬롯 { $slot }
find-alive = { $slot } · T{ $from }부터
find-ended = { $slot } · T{ $from }–T{ $to }

## Moving the cursor

transport = 단계 이동
unit-step = 단계
unit-call = 호출
unit-tick = 틱
move-start = 처음으로
move-end = 끝으로
move-back = 한 단계 뒤로
move-forward = 한 단계 앞으로
move-over = 호출을 건너 앞으로
move-back-over = 호출을 건너 뒤로
move-next-tick = 다음 틱
move-previous-tick = 이전 틱
play = 재생
pause = 정지
speed = 속도(초당 단계 수)
speed-value = { $count }/초
scrubber = 단계
transport-position = 틱 { $tick } · { $step } / { $last }단계

## Panels

panels = 패널
panels-reset = 배치 초기화
panels-all-hidden = 모든 패널이 숨겨져 있습니다. 패널 메뉴에서 다시 켜십시오.
panel-scenario = 시나리오
panel-findings = 발견된 문제
panel-containers = 컨테이너
panel-picture = 그림
panel-slots = 슬롯
panel-timeline = 타임라인
panel-log = 로그
panel-flow = 값 흐름
panel-source = 소스
panel-differences = 차이
panel-hide = { $panel } 숨기기
panel-maximise = { $panel } 최대화
panel-restore = { $panel } 원래 크기로
panel-resize = { $panel } 크기 조절
column-resize = { $number }번째 열 크기 조절
panel-tabs = 이 자리의 패널
skip-links = 바로 가기
skip-bars = 위쪽 막대 건너뛰기
skip-to = { $panel } 바로 가기
key-next-panel = 다음 패널

slots-empty = 아직 생성된 생애가 없습니다.
slots-spaces = 공간
slots-default-space = 기본
slots-slot = 슬롯
slots-generation = 세대
slots-occupant = 현재 생애
slots-pending = 대기 중
slots-earlier = 이전 생애
slots-id = Id
slots-life = 생애
slots-lived = 살았던 기간
slots-unseen = 아직 생성 전
slots-alive = 살아 있음
slots-alive-help = 끝난 생애는 빼고 표시합니다
slots-free = 비어 있음
slots-ended = { $label } · 끝남
slots-sort = 이 열로 정렬
slots-filter = 슬롯 필터
slots-filter-example = 이름 또는 hp<20
slots-filter-help = 이름의 일부나 7v2 같은 id와, 필드·slot·generation·pending 조건을 입력하십시오. 예: wolf hp<20 name="Dire Wolf"
slots-occupied = 사용 중
slots-occupied-help = 빈 슬롯 숨기기
slots-count = { $all }개 중 { $shown }개
slots-no-match = 이 단계에는 필터에 맞는 슬롯이 없습니다.
slots-unknown-field = 이 단계에는 { $name } 필드가 없습니다.
slots-space-of = 공간 { $number }/{ $count }
slots-more-fields = 필드 { $count }개 더 보기
slots-more-lists = 그 외 목록 { $count }개
slots-list-empty = 없음
slots-why = 왜 이 값입니까?
slots-stale = 낡은 참조 { $stale }
slots-some-stale = { $count } · 낡은 참조 { $stale }
slots-many-stale = { $count } · 낡은 참조 다수
slots-stay = { $label } · T{ $from }–T{ $to }

timeline-empty = 생애는 막대로, 저장된 항목은 곡선으로 여기에 나타납니다.
timeline-undone = 되감기로 취소됨
timeline-legend = 범례
timeline-zoom-in = 확대
timeline-zoom-out = 축소
timeline-reset = 배율 초기화
timeline-earlier = 이전 구간 보기
timeline-later = 다음 구간 보기
timeline-whole = 실행 전체 보기
timeline-due = T{ $due } 예정
timeline-item-for = { $life }에 대한 { $item } · { $state }
timeline-alive = { $life }, T{ $from }부터 살아 있음
timeline-ended = { $life }, T{ $from }부터 T{ $to }까지
timeline-stored = { $item }, T{ $tick }에 저장됨
timeline-crowd = 이 구간에 { $crowd }. 확대하면 하나씩 보입니다.
timeline-lives = 생애 { $number }개
timeline-items = 항목 { $number }개
timeline-lane-in = { $space }의 { $slot }

flow-following = 따라가는 값: { $subject }
flow-choose = 값 고르기
flow-automatic = 지금 실행 중인 것
flow-empty = 생애, 값, 곡선을 클릭하면 그것이 거쳐 간 호출이 보입니다.
flow-not-yet = 이 값은 아직 없습니다.
flow-partial = 시작 부분과 이 단계 근처만 보입니다.
flow-onward = 다음 단계로 따라가기
flow-follow-this = 이 값 따라가기
flow-not-taken = 선택되지 않음
flow-more-arms = 그 외 { $count }개

log-filter = 필터
log-empty = 아직 로그가 없습니다.
log-no-match = 지금까지의 로그에 그런 내용은 없습니다.

why = 이유
why-omitted = 앞의 { $count }개 보기
why-run-to = 여기까지 실행
why-ask-history = 모든 쓰기
why-ask-value = 왜 이 값입니까?
why-ask-holders = 누가 참조합니까?
why-ask-life = 이 생애의 이력

## Suite

suite-title = 아레나의 회귀 테스트
suite-intro = 방금 각 사례를 `target`의 모든 값으로 실행했습니다. 결과를 클릭하면 한 단계씩 살펴볼 수 있습니다.
suite-case = 사례
suite-before = 수정 전: 버그
suite-after = 수정 후
suite-score = { $passed } / { $count }
suite-passes = 통과
suite-fails = 실패
suite-found = 실제 값 { $actual }

## 컨테이너

containers-choose = 컨테이너
containers-empty = 이 단계에서는 비어 있습니다.
containers-count = 항목 { $count }개
containers-listed = 오래된 { $count }개만 표시
containers-dead = 죽은 항목 { $count }개
containers-dead-since = T{ $tick }부터 죽음
containers-since = T{ $tick } 저장
